import { type Definition, define, type Head, namesOf } from "../definition.js";

/** Gathers definitions where depth gives the structure: each owns the lines after it that lie deeper. */
export class Nesting {
  readonly definitions: Definition[] = [];
  readonly #open: { definition: Definition; depth: number }[] = [];

  get innermost(): Definition | undefined {
    return this.#open.at(-1)?.definition;
  }

  /** Moves on to a line. Definitions at its depth or deeper are over, and the others reach it. */
  advance(line: number, depth: number): void {
    while ((this.#open.at(-1)?.depth ?? -1) >= depth) this.#open.pop();
    for (const { definition } of this.#open) definition.end = line;
  }

  /** Without a depth, it owns no later lines. */
  add(head: Head, depth?: number): void {
    const definition = define(head, this.innermost ? namesOf(this.innermost) : []);
    if (!definition) return;
    this.definitions.push(definition);
    if (depth !== undefined) this.#open.push({ definition, depth });
  }
}
