import type { Definition } from "../definition.js";
import { Nesting } from "./nesting.js";

/** A line that opens a section, which lasts until the next heading of the same level or a lower one. */
interface Heading {
  name: string;
  level: number;
}

/** Markdown's headings, except inside code fences. */
export function findMarkdownSections(text: string): Definition[] {
  let fence: string | undefined;
  return findSections(text, "module", (line) => {
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    const level = fence ? undefined : /^#{1,6}(?=[ \t])/.exec(line)?.[0].length;
    return level === undefined ? undefined : { name: line.slice(level).trim(), level };
  });
}

/** The `[tables]` of TOML and INI files. */
export function findTables(skeleton: string, text: string): Definition[] {
  const lines = text.split("\n");
  return findSections(skeleton, "module", (line, index) => {
    const inside = /^(\[\[?)([^[\],]+)\]\]?\s*$/.exec(line);
    const from = inside?.[1]?.length ?? 0;
    const name = lines[index]?.slice(from, from + (inside?.[2]?.length ?? 0)).trim();
    return name ? { name, level: 1 } : undefined;
  });
}

/** The top-level keys of YAML. */
export function findKeys(skeleton: string): Definition[] {
  return findSections(skeleton, "value", (line) => {
    const name = /^([\w.$/][\w.$/ -]*):(?:\s|$)/.exec(line)?.[1];
    return name === undefined ? undefined : { name, level: 1 };
  });
}

function findSections(
  text: string,
  kind: Definition["kind"],
  headingOf: (line: string, index: number) => Heading | undefined,
): Definition[] {
  const nesting = new Nesting();
  for (const [index, content] of text.split("\n").entries()) {
    if (content.trim() === "") continue;
    const line = index + 1;
    const heading = headingOf(content, index);
    nesting.advance(line, heading?.name ? heading.level : Number.POSITIVE_INFINITY);
    if (heading?.name) nesting.add({ name: heading.name, kind, line }, heading.level);
  }
  return nesting.definitions;
}
