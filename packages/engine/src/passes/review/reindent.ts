const OPENS_BLOCK = /(?:[:{([]|=>|\b(?:do|then|else)(?: \|.*\|)?)\s*$|^(?:if|unless|while|for|def)\b.*[^;}]$/;

/**
 * Gives `lines` the indentation of the `original` that they replace. Models lose it in two ways: from every line, or
 * from the first alone. Undefined when neither explains it, or when tabs and spaces would mix.
 */
export function reindented(lines: readonly string[], original: readonly string[]): string[] | undefined {
  const [wanted, given] = [indentOf(firstOf(original)), indentOf(firstOf(lines))];
  const shift = (line: string): string | undefined => {
    if (line.trim() === "") return "";
    if (wanted.startsWith(given)) return wanted.slice(given.length) + line;
    return line.startsWith(given) ? wanted + line.slice(given.length) : undefined;
  };

  let shifted: (string | undefined)[] = [...lines];
  if (given === "" && lostOnFirstAlone(lines, original, wanted)) shifted[0] = shift(lines[0] ?? "");
  else if (given !== wanted) shifted = lines.map(shift);
  if (!shifted.every((line) => line !== undefined)) return undefined;

  const foreign = wanted.startsWith("\t") ? /^\t* {2}/ : /^ *\t/;
  const mixes =
    wanted !== "" && shifted.some((line) => foreign.test(line)) && !original.some((line) => foreign.test(line));
  return mixes ? undefined : shifted;
}

function lostOnFirstAlone(lines: readonly string[], original: readonly string[], wanted: string): boolean {
  const [first = "", ...rest] = lines.filter((line) => line.trim() !== "");
  if (rest.length === 0) return false;
  const depths = rest.map((line) => indentOf(line).length);
  const least = Math.min(...depths);
  if (least < wanted.length) return least > 0 && least === indentOf(original.findLast((line) => line.trim())).length;
  // The body of a block stands deeper than the line that opens it.
  return !OPENS_BLOCK.test(first) || depths[0] !== wanted.length;
}

export function indentOf(line: string | undefined): string {
  return /^[ \t]*/.exec(line ?? "")?.[0] ?? "";
}

/** The first line that is not blank. */
export function firstOf(lines: readonly string[]): string | undefined {
  return lines.find((line) => line.trim() !== "");
}
