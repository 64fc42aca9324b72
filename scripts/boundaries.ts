import { posix } from "node:path";
import ts from "typescript";

const LAYERS = ["marker", "scope", "retrieval", "fingerprint"];

/** Each library may import only what is listed for it, and the apps any library. */
const MAY_IMPORT: Record<string, readonly string[]> = {
  outline: [],
  ...Object.fromEntries(LAYERS.map((layer) => [layer, ["outline"]])),
  engine: [...LAYERS, "outline"],
  adapters: ["engine", ...LAYERS, "outline"],
};

/** The engine's folders and top-level files. Each may import only from those before it. */
const ENGINE_ORDER =
  `errors grouped wording secrets ports settings request notices result gate memory budget change following
findings excerpts reports calls checks opening inheritance earlier learning passes conclusion joining backtest stats estimate
review learn index`.split(/\s/);
const ENGINE_PART = /^packages\/engine\/src\/([^/.]+)/;

/** The folder of one forge, which nothing else among the adapters may import. */
const FORGE_FOLDER = /^packages\/adapters\/src\/(github|gitlab|gitea)\//;

const OUTSIDE_MODULES =
  /^(?:(?:node:)?(?:child_process|cluster|dgram|dns|http2?|https|net|tls)|undici|openai|@anthropic-ai|@octokit)(?:\/|$)/;
const OUTSIDE_GLOBALS = ["fetch", "WebSocket", "EventSource"];
const APP_MODULES = /^(?:(?:node:)?(?:process|console|readline|tty)|@actions)(?:\/|$)/;
/** What a library may use of `process`: nothing that reads the environment, prints or exits. */
const HARMLESS_PROCESS_MEMBERS = ["arch", "kill", "pid", "platform", "versions"];

/** The ways in which one source file, such as `packages/scope/src/x.ts`, breaks the architecture. */
export function violationsIn(path: string, text: string): string[] {
  const [group = "", project = ""] = path.split("/");
  const isApp = group === "apps";
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const violations: string[] = [];

  const judgeImport = (specifier: string): string | undefined => {
    const sibling = /^@demur\/([^/]+)/.exec(specifier)?.[1];
    const allowed = isApp ? Object.keys(MAY_IMPORT) : (MAY_IMPORT[project] ?? []);
    if (sibling && !allowed.includes(sibling)) return `${project} may not import ${specifier}`;
    if (specifier.startsWith(".") && !posix.join(path, "..", specifier).startsWith(`${group}/${project}/`)) {
      return `${specifier} lies outside this package`;
    }
    const [own, other] = [path, posix.join(path, "..", specifier)].map((each) => FORGE_FOLDER.exec(each)?.[1]);
    if (specifier.startsWith(".") && other && other !== own) return `only ${other} itself may import ${specifier}`;
    const [from, to] = [path, posix.join(path, "..", specifier)].map((each) => ENGINE_PART.exec(each)?.[1]);
    if (specifier.startsWith(".") && from && to && from !== to) {
      const isDownward = ENGINE_ORDER.slice(0, Math.max(0, ENGINE_ORDER.indexOf(from))).includes(to);
      if (!isDownward) return `${from} does not come after ${to} in the engine's order`;
    }
    if (project !== "adapters" && OUTSIDE_MODULES.test(specifier)) return `only adapters may import ${specifier}`;
    return !isApp && APP_MODULES.test(specifier) ? `only the apps may import ${specifier}` : undefined;
  };
  const judgeGlobal = (name: string, member: string | undefined): string | undefined => {
    if (project !== "adapters" && OUTSIDE_GLOBALS.includes(name)) return `only adapters may use ${name}`;
    const forApps = name === "console" || (name === "process" && !HARMLESS_PROCESS_MEMBERS.includes(member ?? ""));
    return !isApp && forApps ? `only the apps may use ${member ? `${name}.${member}` : name}` : undefined;
  };
  const visit = (node: ts.Node): void => {
    const specifier = specifierOf(node);
    const name = globalNameOf(node);
    const member = ts.isPropertyAccessExpression(node.parent ?? node)
      ? node.parent.getLastToken()?.getText()
      : undefined;
    const problem = specifier ? judgeImport(specifier) : name && judgeGlobal(name, member);
    if (problem)
      violations.push(`${path}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${problem}`);
    node.forEachChild(visit);
  };
  visit(source);
  return violations;
}

/** One line for each name that more than one type has. `sources` are texts by path. */
export function sharedTypeNames(sources: ReadonlyMap<string, string>): string[] {
  const declaredIn = new Map<string, string[]>();
  for (const [path, text] of sources) {
    for (const node of ts.createSourceFile(path, text, ts.ScriptTarget.Latest).statements) {
      const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node);
      const name = isType && node.name?.text;
      if (name) declaredIn.set(name, [...(declaredIn.get(name) ?? []), path]);
    }
  }
  return [...declaredIn].flatMap(([name, paths]) =>
    paths.length > 1 ? `${name} names a type in ${paths.join(" and ")}` : [],
  );
}

function specifierOf(node: ts.Node): string | undefined {
  if (!ts.isStringLiteralLike(node)) return undefined;
  const { parent } = node;
  const imported =
    ts.isImportDeclaration(parent) ||
    ts.isExportDeclaration(parent) ||
    (ts.isLiteralTypeNode(parent) && ts.isImportTypeNode(parent.parent)) ||
    (ts.isCallExpression(parent) && ["import", "require"].includes(parent.expression.getText()));
  return imported ? node.text : undefined;
}

/** The variable that an expression reads. The name of a property or a declaration reads none, nor does a type. */
function globalNameOf(node: ts.Node): string | undefined {
  if (ts.isPropertyAccessExpression(node))
    return node.expression.getText() === "globalThis" ? node.name.text : undefined;
  if (!ts.isIdentifier(node) || ts.isTypeQueryNode(node.parent) || ts.isQualifiedName(node.parent)) return undefined;
  const isName = "name" in node.parent && node.parent.name === node && !ts.isShorthandPropertyAssignment(node.parent);
  return isName ? undefined : node.text;
}
