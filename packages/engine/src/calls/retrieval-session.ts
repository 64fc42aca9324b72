import { type Answer, fitAnswers, type Resolver } from "@demur/retrieval";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Settings } from "../settings/schema.js";

const SHRINKING = 0.8;

/** Retrieval for one run: resolves names, masks what they bring, and counts it against `max_kb`. */
export class RetrievalSession {
  readonly maxRounds: number;
  /** Without a round, a pass only gets what is attached unasked. */
  readonly mayAsk: boolean;
  readonly maxBytes: number;
  /** Change it only in a pass's turn, or while no pass is under way. */
  bytesLeft: number;

  constructor(
    private readonly resolver: Resolver,
    private readonly code: MaskedFiles,
    { max_kb, max_rounds }: Settings["retrieval"],
  ) {
    this.maxRounds = max_rounds;
    this.mayAsk = max_rounds > 0;
    this.maxBytes = max_kb * 1024;
    this.bytesLeft = this.maxBytes;
  }

  /** Unasked code may take the first half of `max_kb`. */
  get unaskedBytesLeft(): number {
    return Math.max(0, this.bytesLeft - this.maxBytes / 2);
  }

  /** Looks in the code that is of a kind with `near`. Nothing is masked or counted until `takeUnasked`. */
  findRelated(names: readonly string[], near: readonly string[]): Promise<Answer[]> {
    return this.resolver.resolve(names, { near, onlyAlike: true });
  }

  async takeUnasked(answers: readonly Answer[]): Promise<Answer[]> {
    const taken = fitAnswers(await this.#masked(answers), this.unaskedBytesLeft);
    this.bytesLeft -= taken.bytes;
    return taken.answers.filter(({ status }) => status === "attached");
  }

  /** Counts nothing. */
  async find(names: readonly string[], near: readonly string[]): Promise<Answer[]> {
    return this.#masked(await this.resolver.resolve(names, { near }));
  }

  /** Takes as much of `answers` as is left and `fits`, and nothing if not even the names alone do. */
  take(answers: readonly Answer[], fits: (some: Answer[]) => boolean): ReturnType<typeof fitAnswers> | undefined {
    let taken = fitAnswers(answers, this.bytesLeft);
    while (!fits(taken.answers)) {
      if (taken.bytes === 0) return undefined;
      taken = fitAnswers(answers, Math.floor(taken.bytes * SHRINKING));
    }
    this.bytesLeft -= taken.bytes;
    return taken;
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
