import { createHash } from "node:crypto";

/** A stream of choices that depends on nothing but its seed. */
export class Random {
  #bytes = Buffer.alloc(0);
  #at = 0;
  #refills = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    if (this.#at === this.#bytes.length) {
      this.#bytes = createHash("shake128", { outputLength: 512 })
        .update(`${this.seed} ${this.#refills++}`)
        .digest();
      this.#at = 0;
    }
    this.#at += 4;
    return this.#bytes.readUInt32BE(this.#at - 4) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<Item>(items: readonly [Item, ...Item[]]): Item;
  pick<Item>(items: readonly Item[]): Item | undefined;
  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.between(0, items.length - 1)];
  }

  weighted<Name extends string>(weights: Readonly<Partial<Record<Name, number>>>): Name {
    const entries = Object.entries(weights) as [Name, number][];
    let lot = this.fraction() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [name, weight] of entries) {
      lot -= weight;
      if (lot < 0) return name;
    }
    throw new Error("There is nothing to choose from.");
  }
}
