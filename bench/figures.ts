export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function rounded(ratio: number): number {
  return Number(ratio.toFixed(2));
}
