const IN_TOKEN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.:+/=-]/.test(String.fromCharCode(code))));

/**
 * Each run of at least `length` characters that a token can hold, with the one before it, which may begin an escape.
 * It looks ahead by `length` and reads backwards, and so passes over most of a text that a pattern would read.
 */
export function longRunsIn(text: string, length: number): string[] {
  const isInToken = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < IN_TOKEN.length && IN_TOKEN[code] === 1;
  };
  const runs: string[] = [];
  for (let start = 0; start + length <= text.length; ) {
    let at = start + length - 1;
    while (at >= start && isInToken(at)) at--;
    if (at < start) {
      for (at = start + length; at < text.length && isInToken(at); ) at++;
      runs.push(text.slice(Math.max(0, start - 1), at));
    }
    start = at + 1;
  }
  return runs;
}
