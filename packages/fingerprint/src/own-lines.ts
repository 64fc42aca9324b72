// A message may name its own lines in any language. Only the numbers are looked at, so no list of words is needed.
import type { Lines } from "./line-hash.js";
import { normalizeMessage } from "./normalize-message.js";

/** A message, and the lines that its finding cited when it was written. */
export interface Said {
  message: string;
  saidAt?: Lines;
}

/** A whole number in any script, unless it is part of a name such as `utf8`, or of a decimal. */
const NUMBER = /(?<![a-z\p{Nd}.])\p{Nd}{1,9}(?![\p{Nd}.])/gu;

/** The normalized message, with each of its own line numbers given by its position among the cited lines. */
export function withRelativeLines({ message, saidAt }: Said): string {
  return normalizeMessage(message).replace(NUMBER, (digits) => positionsOf(digits, saidAt)[0] ?? digits);
}

/** What two messages must share for `saysTheSame` to hold. */
export function withoutNumbers(message: string): string {
  return normalizeMessage(message).replace(NUMBER, "#");
}

/**
 * Whether two messages differ only in numbers that name the same one of their own lines. Each number is judged alone,
 * since a count may equal a line's number by chance. Where `earlier` has no lines, any of its numbers may have been one.
 */
export function saysTheSame(earlier: Said, later: Said): boolean {
  if (withoutNumbers(earlier.message) !== withoutNumbers(later.message)) return false;
  const numbersIn = ({ message }: Said): string[] => normalizeMessage(message).match(NUMBER) ?? [];
  const old = numbersIn(earlier);
  return numbersIn(later).every((digits, index) => {
    const was = old[index] ?? "";
    const wasAt = (position: string): boolean => !earlier.saidAt || positionsOf(was, earlier.saidAt).includes(position);
    return digits === was || positionsOf(digits, later.saidAt).some(wasAt);
  });
}

/** The last line is known as such too, since lines may be added above it. */
function positionsOf(digits: string, lines: Lines | undefined): string[] {
  const line = [...digits].reduce((sum, digit) => sum * 10 + digitValue(digit), 0);
  if (!lines || line < lines.start || line > lines.end) return [];
  const offset = `@${line - lines.start}`;
  if (line < lines.end) return [offset];
  return line === lines.start ? [offset, "@end"] : ["@end", offset];
}

/** Unicode keeps each script's digits together, from zero to nine. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
  return value % 10;
}
