import { type Answer, createResolver, fitAnswers, type Resolver } from "@demur/retrieval";
import type { Run } from "../run.js";

/** One pass's place in the queue for `max_kb`. */
export interface Turn {
  /** Looks names up, then waits until no earlier pass can ask for more. */
  lookUp(names: readonly string[], near: readonly string[], maxBytes: number): Promise<Answer[]>;
  /** Gives back the bytes of the last look-up, which was never sent. */
  putBack(): void;
  /** This pass will ask for nothing more. */
  end(): void;
}

/** Retrieval for one run: resolves names, masks what they bring, and hands out `max_kb` in plan order. */
export class Library {
  readonly maxBytes: number;
  #leftBytes: number;
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly resolver: Resolver,
    private readonly run: Run,
  ) {
    this.maxBytes = run.request.settings.retrieval.max_kb * 1024;
    this.#leftBytes = this.maxBytes;
  }

  static open(run: Run): Library | undefined {
    const { request, ports, isIgnored } = run;
    const tree = run.retrieves ? ports.repository.tree?.(request.head) : undefined;
    return tree && new Library(createResolver({ tree, isIgnored, privatePaths: request.privatePaths }), run);
  }

  async resolve(names: readonly string[], near: readonly string[]): Promise<Answer[]> {
    const { files, masker } = this.run;
    const answers = await this.resolver.resolve(names, { near });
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

  /** Callers that nobody asked for, as far as they fit in the first half of `max_kb`. */
  takeUnasked(answers: readonly Answer[], maxBytes: number): Answer[] {
    const taken = this.#take(answers, Math.min(maxBytes, this.#leftBytes - this.maxBytes / 2));
    return taken.answers.filter(({ status }) => status === "attached");
  }

  /** Take turns in plan order. */
  nextTurn(): Turn {
    const earlier = this.#queue;
    let end = (): void => {};
    let lastBytes = 0;
    this.#queue = Promise.all([earlier, new Promise<void>((resolve) => (end = resolve))]);
    return {
      lookUp: async (names, near, maxBytes) => {
        const [answers] = await Promise.all([this.resolve(names, near), earlier]);
        const taken = this.#take(answers, maxBytes);
        lastBytes = taken.bytes;
        return taken.answers;
      },
      putBack: () => {
        this.#leftBytes += lastBytes;
      },
      end,
    };
  }

  #take(answers: readonly Answer[], maxBytes: number): { answers: Answer[]; bytes: number } {
    const taken = fitAnswers(answers, Math.max(0, Math.min(maxBytes, this.#leftBytes)));
    this.#leftBytes -= taken.bytes;
    return taken;
  }
}
