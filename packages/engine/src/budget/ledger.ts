/** One pass's claim on the budget. It makes one call at a time. */
export interface Account {
  /**
   * What a call may cost: `usd`, or else all that is left once other passes' calls have settled, if that is `leastUsd` or
   * more. Undefined if no call may be made.
   */
  reserve(usd: number, leastUsd?: number): Promise<number | undefined>;
  /** More has been spent than the cap allows, as happens when a call costs more than it reserved. */
  isOverdrawn(): boolean;
  /** Keeps money for it: for its pass, and more if that turns into several. */
  earmark(usd: number): void;
  /** Ends the reservation, at what the call really cost. */
  settle(usd: number): void;
  close(): void;
}

interface LedgerEntry {
  /** What is left of the money kept for it. */
  earmarked: number;
  /** The worst case of the call that it waits to make, or is making. */
  wanted: number;
  /** The same, once the call may be made. */
  reserved: number;
}

/**
 * Hands out money in plan order to passes that run side by side. A call goes ahead when it fits beside every call under
 * way and the money earmarked for earlier passes, is refused when its least would not fit alone, and otherwise waits to
 * see. Once nothing else holds any money, it gets what is left.
 *
 * So the cap always holds, and while passes keep within their earmarks the answers are those of running one after
 * another. A pass that needs more goes before every later call that has not begun.
 */
export class Ledger {
  /** The open accounts, in plan order. */
  readonly #entries = new Set<LedgerEntry>();
  readonly #waiting: (() => void)[] = [];
  #spent = 0;

  constructor(readonly availableUsd: number) {}

  get spentUsd(): number {
    return this.#spent;
  }

  /** Open accounts in plan order. */
  open(earmarkUsd = 0): Account {
    const entry: LedgerEntry = { earmarked: earmarkUsd, wanted: 0, reserved: 0 };
    this.#entries.add(entry);
    return {
      reserve: (usd, leastUsd = usd) => this.#reserve(entry, usd, leastUsd),
      isOverdrawn: () => this.#spent > this.availableUsd,
      earmark: (usd) => {
        entry.earmarked = Math.max(0, entry.earmarked) + usd;
      },
      settle: (usd) => {
        this.#spent += usd;
        Object.assign(entry, { earmarked: entry.earmarked - usd, wanted: 0, reserved: 0 });
        this.#wake();
      },
      close: () => {
        this.#entries.delete(entry);
        this.#wake();
      },
    };
  }

  async #reserve(entry: LedgerEntry, usd: number, leastUsd: number): Promise<number | undefined> {
    entry.wanted = usd;
    while (usd > 0) {
      const left = this.availableUsd - this.#spent;
      if (left < leastUsd) return undefined;
      const held = this.#heldAgainst(entry);
      if (held === 0 || held <= left - usd) {
        entry.reserved = Math.min(usd, left);
        break;
      }
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    return entry.reserved;
  }

  #heldAgainst(entry: LedgerEntry): number {
    let held = 0;
    let isEarlier = true;
    for (const other of this.#entries) {
      if (other === entry) isEarlier = false;
      else held += isEarlier ? Math.max(other.earmarked, other.wanted) : other.reserved;
    }
    return held;
  }

  #wake(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
