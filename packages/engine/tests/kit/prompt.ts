// Reads a prompt as a model would. The tests and the simulation know its layout only through this file.

export interface PromptRow {
  path: string;
  /** In the new version. A removed line has none, and gets 0. */
  line: number;
  sign: "+" | "-" | " ";
  text: string;
}

/** A finding that `recheck` or `verify` is asked about. */
export interface Claim {
  id: string;
  path: string;
  start: number;
  end: number;
  message: string;
}

const ROW = /^(?:(\d+) ([+ ])| +-) (.*)$/;
const KNOWN = /^([\da-f]{16}) \S+:\d+-\d+ .*?\((?:blocker|warning|note), [^)]*\) (.*)$/gm;
const CLAIM = /^id (\w{16}) at (\S+):(\d+)-(\d+).*\n +defect: (.*)$/gm;

export function rowsIn(prompt: string): PromptRow[] {
  const rows: PromptRow[] = [];
  let path = "";
  for (const each of prompt.split("\n")) {
    if (each.startsWith("## ")) path = each.slice(3).split(" (")[0] ?? "";
    const [, line = "0", sign = "-", text] = ROW.exec(each) ?? [];
    if (text !== undefined) rows.push({ path, line: Number(line), sign: sign as PromptRow["sign"], text });
  }
  return rows;
}

export function claimsIn(prompt: string): Claim[] {
  return Array.from(prompt.matchAll(CLAIM), ([, id = "", path = "", start, end, message = ""]) => ({
    id,
    path,
    start: Number(start),
    end: Number(end),
    message,
  }));
}

/** The findings that a review pass is told of. */
export function knownIn(prompt: string): { id: string; message: string }[] {
  return Array.from(prompt.matchAll(KNOWN), ([, id = "", message = ""]) => ({ id, message }));
}
