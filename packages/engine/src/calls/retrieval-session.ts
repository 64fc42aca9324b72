import { type Answer, fitAnswers, type Resolver } from "@demur/retrieval";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Settings } from "../settings/schema.js";

const SHRINKING = 0.8;

/** One pass's place in the queue for `max_kb`. */
export interface Turn {
  /**
   * Looks names up, then waits until no earlier pass can ask for more. Gives as much as `fits`, and nothing if not even
   * the names alone do.
   */
  lookUp(
    names: readonly string[],
    near: readonly string[],
    fits: (answers: readonly Answer[]) => boolean,
  ): Promise<Answer[] | undefined>;
  /** Gives back the bytes of the last look-up, which was never sent. */
  putBack(): void;
  /** This pass will ask for nothing more. */
  end(): void;
}

/** Retrieval for one run: resolves names, masks what they bring, and hands out `max_kb` in plan order. */
export class RetrievalSession {
  readonly maxRounds: number;
  /** Without a round, a pass only gets what is attached unasked. */
  readonly mayAsk: boolean;
  readonly maxBytes: number;
  #leftBytes: number;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly resolver: Resolver,
    private readonly code: MaskedFiles,
    { max_kb, max_rounds }: Settings["retrieval"],
  ) {
    this.maxRounds = max_rounds;
    this.mayAsk = max_rounds > 0;
    this.maxBytes = max_kb * 1024;
    this.#leftBytes = this.maxBytes;
  }

  /** Unasked code may take the first half of `max_kb`. */
  get unaskedBytesLeft(): number {
    return Math.max(0, this.#leftBytes - this.maxBytes / 2);
  }

  /** Looks in the code that is of a kind with `near`. Nothing is masked or counted until `takeUnasked`. */
  findRelated(names: readonly string[], near: readonly string[]): Promise<Answer[]> {
    return this.resolver.resolve(names, { near, onlyAlike: true });
  }

  async takeUnasked(answers: readonly Answer[]): Promise<Answer[]> {
    const taken = fitAnswers(await this.#masked(answers), this.unaskedBytesLeft);
    this.#leftBytes -= taken.bytes;
    return taken.answers.filter(({ status }) => status === "attached");
  }

  get bytesLeft(): number {
    return this.#leftBytes;
  }

  /** Counts nothing. Outside a turn, `spend` what is used of it, and only while no pass is under way. */
  async find(names: readonly string[], near: readonly string[]): Promise<Answer[]> {
    return this.#masked(await this.resolver.resolve(names, { near }));
  }

  spend(bytes: number): void {
    this.#leftBytes -= bytes;
  }

  /** Take turns in plan order. */
  nextTurn(): Turn {
    const earlier = this.#queue;
    let end = (): void => {};
    let lastBytes = 0;
    this.#queue = Promise.all([earlier, new Promise<void>((resolve) => (end = resolve))]);
    return {
      lookUp: async (names, near, fits) => {
        const [answers] = await Promise.all([this.find(names, near), earlier]);
        let taken = fitAnswers(answers, this.#leftBytes);
        while (!fits(taken.answers)) {
          if (taken.bytes === 0) return undefined;
          taken = fitAnswers(answers, Math.floor(taken.bytes * SHRINKING));
        }
        lastBytes = taken.bytes;
        this.#leftBytes -= taken.bytes;
        return taken.answers;
      },
      putBack: () => {
        this.#leftBytes += lastBytes;
      },
      end,
    };
  }

  async #masked(answers: readonly Answer[]): Promise<Answer[]> {
    const { files, masker } = this.code;
    // An excerpt can hold the middle of a key, which only the whole file shows to be one.
    const paths = new Set(answers.flatMap(({ excerpts }) => excerpts.map(({ path }) => path)));
    await files.load(paths);
    for (const path of paths) await masker.learn(files.get(path)?.text ?? "");
    for (const { text } of answers.flatMap(({ excerpts }) => excerpts)) await masker.learn(text);
    return answers.map((answer) => ({
      ...answer,
      excerpts: answer.excerpts.map((excerpt) => ({ ...excerpt, text: masker.mask(excerpt.text) })),
    }));
  }
}
