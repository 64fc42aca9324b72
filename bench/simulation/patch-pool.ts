import type { Repository } from "@demur/engine";
import type { FileChange, Patch } from "@demur/scope";

interface Waiter {
  changes: readonly FileChange[];
  resolve(patches: Patch[] | "too-large"): void;
  reject(error: unknown): void;
}

/**
 * Holds each history's request for patches until all the others have one too, and makes them with one call. The adapter
 * starts as many processes for one patch as for a thousand.
 */
export class PatchPool {
  #waiting: Waiter[] = [];

  constructor(
    private readonly repository: Pick<Repository, "patch">,
    private members: number,
  ) {}

  patch(changes: readonly FileChange[]): Promise<Patch[] | "too-large"> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ changes, resolve, reject });
      void this.#serveIfFull();
    });
  }

  leave(): void {
    this.members--;
    void this.#serveIfFull();
  }

  async #serveIfFull(): Promise<void> {
    if (this.#waiting.length < this.members) return;
    const waiters = this.#waiting;
    this.#waiting = [];
    try {
      const all = waiters.flatMap(({ changes }) => changes);
      const patches = await this.repository.patch(all, Number.POSITIVE_INFINITY);
      for (const { changes, resolve } of waiters) {
        resolve(patches === "too-large" ? patches : patches.splice(0, changes.length));
      }
    } catch (error) {
      for (const { reject } of waiters) reject(error);
    }
  }
}
