import { createHash } from "node:crypto";

/** A stream of choices that depends on nothing but its seed. */
export class Random {
  #drawn = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (
      createHash("sha256")
        .update(`${this.seed} ${this.#drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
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

  weighted<Name extends string>(weights: Readonly<Record<Name, number>>): Name {
    const lots = Object.entries<number>(weights).flatMap(([name, weight]) => Array<string>(weight).fill(name));
    return this.pick(lots) as Name;
  }
}
