import { opensEmbeddedData, withoutEmbeddedData } from "@demur/outline";
import { isGap, type Row } from "./rows.js";

/** Rows with the size of each embedded image or font in place of its data. Rows that held nothing else are left out. */
export function rowsWithoutData(rows: readonly Row[]): readonly Row[] {
  if (!rows.some(({ text }) => opensEmbeddedData(text))) return rows;
  // Data can be wrapped over many lines, so each version's lines are read together, as far as they follow each other.
  const stretches: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    if (isGap(rows[index - 1], row)) stretches.push([]);
    stretches.at(-1)?.push(row);
  }
  return stretches.flatMap((stretch) => {
    const shown = new Map<Row, string | undefined>();
    for (const other of ["+", "-"]) {
      const version = stretch.filter(({ sign }) => sign !== other);
      const lines = linesWithoutData(version.map(({ text }) => text));
      for (const [index, row] of version.entries()) shown.set(row, lines[index]);
    }
    return stretch.flatMap((row) => {
      const text = shown.get(row) ?? row.text;
      return text === "" && row.text !== "" ? [] : [{ ...row, text }];
    });
  });
}

/** One line for each of `lines`, which hold no line feed. */
export function linesWithoutData(lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : withoutEmbeddedData(lines.join("\n")).split("\n");
}
