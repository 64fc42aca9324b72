// One page, written for a terminal or as Markdown.

import { codeSpan, link, prose } from "../reports/markdown-text.js";
import { plainText } from "../reports/plain-text.js";
import { painter } from "../reports/terminal-style.js";
import { clip } from "../wording.js";

/** Only `text` and `path` take what is untrusted. The other members take what these have written. */
export interface PageNotation {
  text(untrusted: string): string;
  path(untrusted: string): string;
  strong(text: string): string;
  answer(lead: string, detail?: string): string;
  /** A passing mention, which is a link only where a link takes no room. */
  mention(label: string, url: string): string;
  heading(text: string): string;
  /** One entry of a list. Its address is shown wherever it cannot lie behind `label`. */
  entry(entry: { label: string; url: string; text: string; details?: string[] }): string;
  bullet(text: string): string;
  /** The first row names the columns. Those in `figures` are aligned to the right. */
  table(rows: string[][], figures: (column: number) => boolean): string;
}

const LONGEST_TEXT = 300;

export const MARKDOWN_PAGE: PageNotation = {
  text: (untrusted) => prose(untrusted, { length: LONGEST_TEXT, place: "cell" }),
  path: (untrusted) => codeSpan(untrusted, "cell"),
  strong: (text) => `**${text}**`,
  answer: (lead, detail = "") => `- **${lead}** ${detail}`.trimEnd(),
  mention: link,
  heading: (text) => `### ${text}`,
  entry: ({ label, url, text, details = [] }) =>
    [`- ${link(label, url)} ${text}`, ...details.map((detail) => `  - ${detail}`)].join("\n"),
  bullet: (text) => `- ${text}`,
  table([names = [], ...rows], figures): string {
    const rule = names.map((_, column) => (figures(column) ? "--:" : "---"));
    return [names, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  },
};

export function terminalPage(color: boolean): PageNotation {
  const paint = painter(color);
  const text = (untrusted: string): string => plainText(clip(untrusted, LONGEST_TEXT));
  return {
    text,
    path: text,
    strong: (words) => paint(words, "bold"),
    answer: (lead, detail) => `  ${paint(lead, "bold")}${detail ? `\n      ${detail}` : ""}`,
    mention: (label) => label,
    heading: (words) => paint(words, "bold"),
    entry: ({ label, url, text: words, details = [] }) =>
      [`  ${label} ${words}`, ...details, paint(plainText(url), "dim")].join("\n      "),
    bullet: (words) => `  ${words}`,
    table(rows, figures): string {
      const widths = rows[0]?.map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0))) ?? [];
      const padded = (cell: string, column: number): string =>
        cell[figures(column) ? "padStart" : "padEnd"](widths[column] ?? 0);
      const lines = rows.map((cells) => `  ${cells.map(padded).join("  ")}`.trimEnd());
      return lines.map((line, row) => (row === 0 ? paint(line, "dim") : line)).join("\n");
    },
  };
}
