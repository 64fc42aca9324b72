/** One pass's claim on the budget. */
export interface Account {
  /** Whether a call that costs at most `usd` may be made. May wait for earlier passes to finish. */
  reserve(usd: number): Promise<boolean>;
  settle(usd: number): void;
  close(): void;
}

interface Entry {
  spent: number;
  /** The most that it can spend in all, or nothing once it is closed. */
  ceiling?: number;
  closed: Promise<void>;
}

/**
 * Hands out money as if the passes ran one after another, though they run side by side. A call goes ahead at once
 * when it fits even if every earlier pass spends all it could, is refused when it does not fit even if they spend no
 * more, and otherwise waits to see. So the answers, and the cap, do not depend on timing.
 */
export class Ledger {
  /** From the earliest pass that is still open. */
  readonly #entries: Entry[] = [];
  #spentByRetired = 0;
  #spent = 0;

  constructor(private readonly availableUsd: number) {}

  get spentUsd(): number {
    return this.#spent;
  }

  /** Open accounts in plan order. `ceiling` covers every retry and round that the pass could make. */
  open(ceiling: number): Account {
    let signalClosed = (): void => {};
    const entry: Entry = { spent: 0, ceiling, closed: new Promise((resolve) => (signalClosed = resolve)) };
    this.#entries.push(entry);
    return {
      reserve: (usd) => this.#reserve(entry, usd),
      settle: (usd) => {
        entry.spent += usd;
        this.#spent += usd;
      },
      close: () => {
        entry.ceiling = undefined;
        while (this.#entries[0] && this.#entries[0].ceiling === undefined) {
          this.#spentByRetired += this.#entries.shift()?.spent ?? 0;
        }
        signalClosed();
      },
    };
  }

  async #reserve(entry: Entry, usd: number): Promise<boolean> {
    while (usd > 0) {
      const earlier = this.#entries.slice(0, this.#entries.indexOf(entry));
      const left = this.availableUsd - this.#spentByRetired - entry.spent - usd;
      if (sum(earlier.map(({ spent }) => spent)) > left) return false;
      if (sum(earlier.map(({ spent, ceiling = 0 }) => Math.max(spent, ceiling))) <= left) break;
      await Promise.race(earlier.filter(({ ceiling }) => ceiling !== undefined).map(({ closed }) => closed));
    }
    return true;
  }
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
