import type { Definition } from "../definition.js";
import { Nesting } from "./nesting.js";

const HEADS: readonly [Definition["kind"], RegExp][] = [
  ["function", /^(?:\w+ ){0,3}(?:defp?|defmacrop?|fn|func?|function|proc|procedure|sub|method) +([\w.:?!-]+)/i],
  ["type", /^(?:\w+ ){0,3}(?:class|struct|interface|trait|enum|type|data|record) +([\w.]+)/],
  ["module", /^(?:defmodule|module|namespace) +([\w.]+)/],
  ["type", /^create (?:\w+ ){0,3}(?:table|view|type|index|trigger) +(?:if not exists +)?([\w.]+)/i],
  // A call-like or selector-like line that opens a block.
  ["function", /^(?!(?:if|for|while|switch|catch|else|return)\b)(?:[\w<>?]+ ){1,3}(\w+) ?\(.{0,200}\{$/],
];
const CLOSER = /^(?:[)\]}{]|(?:end|begin)\b)/i;

/**
 * For languages that nothing else knows: a line that looks like the head of a definition owns the lines indented
 * beneath it, and a closing line at its own depth.
 */
export function findByIndentation(skeleton: string): Definition[] {
  const nesting = new Nesting();
  for (const [index, text] of skeleton.split("\n").entries()) {
    const content = text.trim();
    if (content === "") continue;
    const line = index + 1;
    const indent = text.search(/\S/);
    nesting.advance(line, CLOSER.test(content) ? indent + 1 : indent);
    for (const [kind, head] of HEADS) {
      const qualifier = head.exec(content)?.[1]?.split(/[.:]/).filter(Boolean) ?? [];
      const name = qualifier.pop();
      if (name === undefined) continue;
      nesting.add({ name, qualifier, kind, line }, indent);
      break;
    }
  }
  return nesting.definitions.map((definition) => ({ ...definition, declaration: definition.end === definition.line }));
}
