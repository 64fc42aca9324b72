/** A polynomial hash. Both numbers are under 2^24, so every product is exact in a double. */
export interface Polynomial {
  base: number;
  prime: number;
}

/** The hash of some text followed by `text`, given the hash of the former. */
export function extend({ base, prime }: Polynomial, hash: number, text: string): number {
  let result = hash;
  for (let at = 0; at < text.length; at++) result = modulo(result * base + text.charCodeAt(at) + 1, prime);
  return result;
}

/** Gives the hash of any stretch of `length` characters from those of the text before it and the text through it. */
export function windowHasher({ base, prime }: Polynomial, length: number): (before: number, through: number) => number {
  let shift = 1;
  for (let rest = length, square = base; rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) shift = modulo(shift * square, prime);
    square = modulo(square * square, prime);
  }
  return (before, through) => modulo(through - before * shift, prime);
}

// Unlike `%`, never negative.
function modulo(value: number, prime: number): number {
  return value - Math.floor(value / prime) * prime;
}
