import type { Testimony } from "./model.js";
import type { PostedReview, PullRequest, Thread } from "./pull-request.js";
import { type Block, isPython, type Rendering } from "./render.js";

interface Knowledge {
  /** Each block that the model called a blocker, in each wording in which it did. */
  cited: Set<string>;
  /** Threads whose finding was fixed after they were opened. Resolving one dismisses nothing. */
  spent: Set<Thread>;
}

/** Which blockers must hold the gate, judged from what the model said and people did, never from a run's result. */
export class BlockerRecord {
  #known: Knowledge = { cited: new Set(), spent: new Set() };
  readonly #atReview = new Map<PostedReview, Knowledge>();
  readonly #atThread = new Map<Thread, string>();

  constructor(private readonly pull: PullRequest) {}

  /** After damage, all that can be asked of a run is what the last good marker knew, and the threads opened since. */
  allowForDamage(): void {
    const { reviews, threads } = this.pull;
    if (!reviews.at(-1)?.damaged) return;
    const lastGood = reviews.findLastIndex(({ damaged }) => !damaged);
    const kept = this.#atReview.get(reviews[lastGood] as PostedReview);
    const since = threads.filter(({ review }) => reviews.indexOf(review) > lastGood);
    const cited = [...(kept?.cited ?? []), ...since.flatMap((thread) => this.#atThread.get(thread) ?? [])];
    this.#known = { cited: new Set(cited), spent: new Set(kept?.spent) };
  }

  hear({ cited, reported, cleared }: Testimony, head: Rendering): void {
    // Cited lines that vanish from one block and turn up in another have, for all that commits say, moved there.
    const standing = new Set(this.standing(head).map(wordingOf));
    const newTexts = new Set(head.blocks.filter((block) => !standing.has(wordingOf(block))).map(textOf));
    for (const wording of this.#known.cited) {
      if (!standing.has(wording) && newTexts.has(wording.replace(/^\d+ /, ""))) this.#known.cited.delete(wording);
    }
    for (const block of cited) this.#known.cited.add(wordingOf(block));
    for (const thread of this.pull.threads) {
      if (cleared.has(thread.fingerprint) && !reported.has(thread.flaw)) this.#known.spent.add(thread);
    }
  }

  /**
   * Once a blocker has an exact copy that no pass reported, commits do not say which of the two is the original, and a
   * finding may rightly follow either. Returns how many blockers that takes out of the record.
   */
  allowForUnreportedCopies(head: Rendering): number {
    const standing = this.standing(head);
    const unreported = new Set(head.blocks.filter((block) => !standing.includes(block)).map(textOf));
    const confusable = standing.filter((block) => unreported.has(textOf(block)));
    for (const block of confusable) this.#known.cited.delete(wordingOf(block));
    return confusable.length;
  }

  notePosted(review: PostedReview, head: Rendering): void {
    this.#atReview.set(review, { cited: new Set(this.#known.cited), spent: new Set(this.#known.spent) });
    for (const thread of this.pull.threads.filter((each) => each.review === review)) {
      const { path, start } = thread.place;
      const block = this.standing(head).find((each) => each.file.path === path && each.start === start);
      if (block) this.#atThread.set(thread, wordingOf(block));
    }
  }

  /** The blockers whose lines are in `head` as they were cited, wherever they have been meanwhile. */
  standing(head: Rendering): Block[] {
    return head.blocks.filter((block) => this.#known.cited.has(wordingOf(block)));
  }

  /** Nothing tells identical copies apart, so each dismissal excuses any one of them. */
  undismissed(head: Rendering): Block[] {
    const newest = new Map(this.pull.threads.map((thread) => [thread.fingerprint, thread]));
    const dismissals = [...newest.values()].filter((thread) => thread.dismissedBy && !this.#known.spent.has(thread));
    const standing = this.standing(head);
    return standing.filter(({ code: { flaw } }) => {
      const copies = standing.filter(({ code }) => code.flaw === flaw).length;
      return copies > dismissals.filter((thread) => thread.flaw === flaw).length;
    });
  }
}

function wordingOf(block: Block): string {
  return `${block.id} ${textOf(block)}`;
}

/** White space is no part of it, except for Python's indentation. */
function textOf({ code, file }: Block): string {
  return JSON.stringify([code.statements, isPython(file) && code.layout?.indented === true]);
}
