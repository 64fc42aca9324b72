import type { FileTexts } from "../scale/changes.js";

/** A pull request's first commit, which has flaws, and a push to it. */
export interface PushShape {
  name: string;
  first: FileTexts;
  push: FileTexts;
  /** How many findings the push leaves open, and how many it fixes. */
  open: number;
  fixed: number;
  /** The first commit can no longer be read. */
  amended?: boolean;
}

export const FLAW = "payTwice";
export const GUARD = "requireOnce(order);";
const LINES_IN_FUNCTION = 8;

function functionOf(name: string, line = "audit(order, items);"): string {
  return `export function ${name}(order: Order, items: Item[]): number {
  let ${name}Sum = 0; // In cents.
  for (const item of items) {
    ${name}Sum += price(item, "${name} rate");
  }
  ${line}
  return ${name}Sum;
}
`;
}

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const sound = (name: string, lines: number): string =>
  times(lines / LINES_IN_FUNCTION, (at) => functionOf(`${name}x${at}`)).join("");
const flawed = (index: number): string => functionOf(`refund${index}`, `${FLAW}(order, items, ${index});`);
const mended = (text: string): string => text.replaceAll(FLAW, "payOnce");
const guarded = (text: string): string => text.replace(`  ${FLAW}`, `  ${GUARD}\n  ${FLAW}`);

export function pushShapes(): PushShape[] {
  const one: FileTexts = [["src/refund.ts", flawed(0)]];
  const many: FileTexts = times(1_000, (file) => [`src/area${file % 20}/module${file}.ts`, sound(`total${file}`, 104)]);
  const spread: FileTexts = times(300, (file) => [
    `src/area${file % 20}/refund${file}.ts`,
    sound(`fee${file}`, 40) + flawed(file),
  ]);
  const together: FileTexts = [["src/refunds.ts", times(300, (at) => sound(`fee${at}`, 40) + flawed(at)).join("")]];
  const edit = (files: FileTexts, change: (text: string) => string): FileTexts =>
    files.map(([path, text]) => [path, change(text)]);
  const large = { first: one, open: 0, fixed: 1 };
  return [
    { ...large, name: "100,000 lines in other files", push: many, open: 1, fixed: 0 },
    { ...large, name: "the same, with a guard for the finding", push: [...many, ...edit(one, guarded)] },
    { ...large, name: "the same, with its line rewritten", push: [...many, ...edit(one, mended)] },
    {
      ...large,
      name: "the same, after an amend whose old commit is gone",
      push: [...many, ...edit(one, mended)],
      amended: true,
    },
    {
      ...large,
      name: "100,000 lines in the finding's file, with its line rewritten",
      push: edit(one, (text) => sound("total", 100_000) + mended(text)),
    },
    { name: "300 findings fixed in 300 files", first: spread, push: edit(spread, mended), open: 0, fixed: 300 },
    { name: "300 findings fixed in one file", first: together, push: edit(together, mended), open: 0, fixed: 300 },
  ];
}
