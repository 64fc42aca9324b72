import type { LineRange } from "@demur/scope";

export function holds({ start, end }: LineRange, line: number): boolean {
  return start <= line && line <= end;
}

export function numbersOf({ start, end }: LineRange): number[] {
  return Array.from({ length: end - start + 1 }, (_, offset) => start + offset);
}

export function widened({ start, end }: LineRange, lines: number): LineRange {
  return { start: Math.max(1, start - lines), end: end + lines };
}

/** In order, with those that overlap or touch joined. */
export function merged(ranges: readonly LineRange[]): LineRange[] {
  const result: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}
