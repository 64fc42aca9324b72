// What is so of a commit's code, told from its blocks. Nothing here diffs, hashes or outlines a text.
import { isPython, isTest, type RenderedBlock, type RenderedFunction, type Rendering } from "./render.js";

/** Lines without a number stand all over the code, so only their function tells one from its look-alikes. */
export function isShort({ code }: RenderedBlock): boolean {
  return !/\d/.test(code.statements[0] ?? "");
}

export function statementsOf({ code }: RenderedBlock): string {
  return code.statements.join("; ");
}

/** Equal for a block that was only moved, copied, or changed in white space or comments. */
export function wordingOf(block: RenderedBlock): string {
  const indented = isPython(block.file) && block.code.layout?.indented === true;
  return `${statementsOf(block)}${indented ? " (indented)" : ""}${isShort(block) ? ` in ${block.within.name}` : ""}`;
}

export function bodyOf({ blocks }: RenderedFunction): string {
  return blocks
    .filter(({ code }) => !code.commentedOut)
    .map(statementsOf)
    .sort()
    .join("\n");
}

export function blocksOfFlaw(flaw: number, { blocks }: Rendering): RenderedBlock[] {
  return blocks.filter(({ code }) => code.flaw === flaw);
}

/** Whether `other` is the flaw's own function, one that calls it, or the one that its lines call. */
function isInReach(flawed: RenderedBlock, other: RenderedFunction): boolean {
  if (isTest(other.file)) return false;
  const callsIt = other.blocks.some(({ code }) => code.calls === flawed.within.name && !code.commentedOut);
  return other === flawed.within || callsIt || other.name === flawed.code.calls;
}

/** The guards that make a flawed block harmless. */
export function guardsOf(flawed: RenderedBlock, code: Rendering): RenderedBlock[] {
  return bypassesOf(flawed, code).length > 0 ? [] : guardsInPlace(flawed, code);
}

/** Those that would, if nothing got past them. */
export function guardsInPlace(flawed: RenderedBlock, { blocks }: Rendering): RenderedBlock[] {
  const works = ({ code: { from }, within, start }: RenderedBlock): boolean => {
    if (from === "above") return within === flawed.within && start < flawed.start;
    return from === "anywhere" ? !isTest(within.file) : isInReach(flawed, within);
  };
  return blocks.filter((each) => isFor(each.code.guards, flawed) && !each.code.commentedOut && works(each));
}

export function bypassesOf(flawed: RenderedBlock, { blocks }: Rendering): RenderedBlock[] {
  return blocks.filter(({ code }) => isFor(code.bypasses, flawed));
}

function isFor(flaw: number | undefined, { code }: RenderedBlock): boolean {
  return flaw !== undefined && flaw === code.flaw;
}

/** The flaw that a line of code has to do with, as whoever read it could tell. */
export function flawBehind(line: string): number {
  return Number(/(?:risk|_for)(\d+)/.exec(line)?.[1]);
}

export function firstLineOf({ file, start }: RenderedBlock): string {
  return file.lines[start - 1] ?? "";
}

export function covers(
  place: { path: string; start: number; end: number },
  { file, start, end }: RenderedBlock,
): boolean {
  return place.path === file.path && place.start <= end && start <= place.end;
}
