import type { Occurrence, SourceFile } from "./source-file.js";

const DEFINING_KEYWORD =
  /\b(?:def\w*|fn|func|fun|function\*?|sub|proc|class|interface|trait|protocol|record|object|module|mod|namespace|type|typealias|macro_rules!|const|let|var|val|message|service|rpc|table|TABLE|FUNCTION|VIEW)\s+(?:(?:[\w<>]+[.:])+|mut |[*&])?$/;
const TAG_KEYWORD = /\b(?:struct|enum|union)\s+$/;
const GO_RECEIVER = /^func \(.*\) $/;
const ONLY_TYPE_WORDS = /^[\w\s*&<>,[\]:~?@.]*$/;
const ATTRIBUTE = /(?<=\w)\((?:[^()]|\([^()]*\))*\)(?= )|^extern "C"/g;
const STATEMENT = /\b(?:return|new|await|throw|yield|else|if|while|case|in|not|and|or|assert|raise|go|defer)\b/;
const IMPORT =
  /^\s*(?:import\b|from\s+\S+\s+import\b|(?:pub(?:\(\w+\))?\s+)?use\s|using\s+(?:static\s+)?[\w.]+\s*[;=]|#\s*(?:include|import)\b|require(?:_relative|_once)?\b|export\s+(?:type\s+)?[{*])|\brequire\s*\(/;
const LIST_ITEM = /^\s*(?:(?:type )?[\w$]+(?: as [\w$]+)?(?:,\s*|\s*$))+$/;
const MAX_IMPORT_LINES = 100;

/**
 * A guess from one line, far cheaper than an outline. It decides which files are outlined first, and so may err in
 * either direction.
 */
export function looksDefined({ before, after }: Occurrence): boolean {
  if (DEFINING_KEYWORD.test(before) || GO_RECEIVER.test(before)) return true;
  if (TAG_KEYWORD.test(before)) return !/^\s*[*&),;]|^\s+(?!final\b|where\b)\w/.test(after);
  if (/^\s*(?:\}\s*|typedef\b.*)$/.test(before)) return true;
  if (!ONLY_TYPE_WORDS.test(before.replace(ATTRIBUTE, "")) || STATEMENT.test(before) || /^\s+\*\s|,\s*$/.test(before))
    return false;
  if (/^(?:\[\w*\])*\s*=[^=>]|^\s*:\s*(?:async|function|\()|^:[^:=]*=/.test(after)) return true;
  if (!/^\s*[(<]/.test(after) || before.endsWith(".")) return false;
  const hasType = /[\w>\]][\s*&]+(?:[\w<>]+::)*$/.test(before);
  return hasType || !/^\s/.test(before) || /[{}]$/.test(after);
}

/** Whether a name is plainly being used: as an argument, an operand or a member, or called as a statement. */
export function looksUsed({ before, after }: Occurrence): boolean {
  if (/^\s*=(?!=)/.test(after)) return false;
  return (
    /(?:[(=!+|?.]|->|&&|\b(?:return|new|await))\s*$/.test(before) || (/^\s+$/.test(before) && after.endsWith(");"))
  );
}

/** Whether a type is being defined or given methods here. */
export function looksOpened(occurrence: Occurrence): boolean {
  return looksDefined(occurrence) || /^\s*(?:\w+ )?(?:impl|extension|module|class)\b/.test(occurrence.before);
}

/** A field, constant or method that opens its line, and which an outline does not list. */
export function looksDeclared({ before, after }: Occurrence): boolean {
  if (DEFINING_KEYWORD.test(before)) return /^\s*(?:$|[({<=:;])/.test(after);
  // A method of a class or object that is itself part of an expression. A call's arguments would not close here.
  if (/^\s+(?:(?:async|static|get|set) )*$/.test(before) && /^ ?\([^()]*\) \{$/.test(after)) return true;
  const opensLine = /^\s*(?:(?:pub|public|private|protected|static|readonly|export)\s+)*(?:self\.|this\.|@)?$/;
  return opensLine.test(before) && /^\??\s*(?::(?!:)|=(?![=>~]))/.test(after);
}

/** Whether a line imports or re-exports, be it one of a list of names that spans several lines. */
export function isImport(file: SourceFile, line: number): boolean {
  for (let at = line; at > Math.max(0, line - MAX_IMPORT_LINES) && !file.isLong(at); at--) {
    const text = file.lines(at).trimEnd();
    if (IMPORT.test(text)) return at === line || /[{(,\\]$/.test(text);
    if (/^\s*\} from\s/.test(text)) return at === line;
    if (!LIST_ITEM.test(text)) return false;
  }
  return false;
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
