/** Turns offsets into line numbers, in one pass over the text as long as they are asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineFeed = text.indexOf("\n");
  return (offset) => {
    while (lineFeed >= 0 && lineFeed < offset) {
      line++;
      lineFeed = text.indexOf("\n", lineFeed + 1);
    }
    return line;
  };
}
