export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function rounded(ratio: number): number {
  return Number(ratio.toFixed(2));
}

/** Prints a figure beside its limit, and fails the process if it is over. */
export function report(what: string, value: number, limit: number, detail: string): void {
  console.log(`${value <= limit ? "ok  " : "OVER"} ${what}: ${rounded(value)}, at most ${limit} (${detail})`);
  if (!(value <= limit)) process.exitCode = 1;
}

/** Prints rows as a Markdown table, headed by their keys. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const rule = headings.map((heading) => (typeof rows[0]?.[heading] === "number" ? "--:" : "---"));
  const body = rows.map((row) => headings.map((heading) => row[heading]?.toLocaleString("en")));
  console.log(`${[headings, rule, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
