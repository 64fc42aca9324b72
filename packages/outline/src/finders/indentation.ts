import { type Definition, MAX_PARENTS } from "../definition.js";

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
  const definitions: Definition[] = [];
  const open: { definition: Definition; indent: number }[] = [];
  for (const [index, text] of skeleton.split("\n").entries()) {
    const content = text.trim();
    if (content === "") continue;
    const line = index + 1;
    const indent = text.search(/\S/);
    const shallowest = CLOSER.test(content) ? indent + 1 : indent;
    while ((open.at(-1)?.indent ?? -1) >= shallowest) open.pop();
    for (const { definition } of open) definition.end = line;

    for (const [kind, head] of HEADS) {
      const names = head.exec(content)?.[1]?.split(/[.:]/).filter(Boolean) ?? [];
      const name = names.pop();
      if (name === undefined) continue;
      const outer = open.at(-1)?.definition;
      const parents = outer ? [...outer.parents, outer.name, ...names] : names;
      if (parents.length > MAX_PARENTS) break;
      const definition = { name, parents, kind, declaration: false, line, start: line, signatureEnd: line, end: line };
      definitions.push(definition);
      open.push({ definition, indent });
      break;
    }
  }
  for (const definition of definitions) definition.declaration = definition.end === definition.line;
  return definitions;
}
