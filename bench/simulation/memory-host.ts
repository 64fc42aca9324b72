import type * as Engine from "@demur/engine";
import { MemoryRepository, Page } from "../../packages/engine/tests/kit/index.js";
import type { SimulatedCommit } from "./branch.js";
import type { OpenHost, Published, SimulatedHost, SimulatedThread, StateLoss } from "./host.js";
import { textsOf } from "./render.js";
import type { Push, Storyline } from "./script.js";

const SUBJECT = { repository: "example/shop", pull: 1 };
/** Room for about three findings, so that five overflow a marker as thousands would on a real host. */
const CROWDED = { markerBytes: 620, threadsPerReview: 2 };

/** A build without `joinRuns` reads the history a second time by itself. */
type Build = Pick<typeof Engine, "review" | "parseSettings"> & Partial<Pick<typeof Engine, "joinRuns">>;

/** Plays histories against `engine` alone, on commits and a page that are held in memory. */
export function memoryHost(engine: Build): OpenHost {
  const parsed = new Map<string, Engine.ParsedSettings>();
  return async ({ settings: text, crowded }: Storyline): Promise<SimulatedHost> => {
    const result = parsed.get(text) ?? engine.parseSettings(text);
    parsed.set(text, result);
    if (result.kind === "invalid") throw new Error(result.message);
    return new MemoryHost(engine, result.settings, Object.assign(new Page(), crowded ? CROWDED : {}));
  };
}

class MemoryHost implements SimulatedHost {
  readonly #repository = new MemoryRepository();
  readonly #ids = new Map<SimulatedCommit, string>();
  #commits = { head: "", base: "", mergeBase: "" };

  constructor(
    private readonly engine: Build,
    private readonly settings: Engine.Settings,
    private readonly page: Page,
  ) {}

  async push({ head, base, mergeBase, gone }: Push): Promise<void> {
    this.#commits = { head: this.#idOf(head), base: this.#idOf(base), mergeBase: this.#idOf(mergeBase) };
    for (const [commit, id] of this.#ids) if (gone.has(commit)) this.#repository.forget(id);
  }

  async run(models: Engine.Models, recheck?: Engine.ReviewRequest["recheck"]): Promise<Published> {
    const { page, settings, engine } = this;
    const request = { ...this.#commits, settings, recheck, baseRef: "main", subject: SUBJECT };
    const before = page.history();
    const own = await engine.review(request, {
      repository: this.#repository,
      models,
      history: async () => page.history(),
    });
    const review = (await engine.joinRuns?.(own, { before, now: page.history() }, request)) ?? own;
    const threads = page.threads.length;
    const { overflowed, dropped } = page.publish(review);
    // Without news a host edits its newest review, so that the marker before is no longer there to fall back on.
    const isUsable = review.scope.kind === "delta";
    if (isUsable && page.threads.length === threads && review.verdict === review.previousVerdict) {
      page.reviews.splice(-2, 1);
    }
    return { review, stored: overflowed ? "overflowed" : dropped > 0 ? "pruned" : "everything" };
  }

  async threads(): Promise<SimulatedThread[]> {
    const { page } = this;
    return page.threads.map((thread) => ({
      id: thread.id,
      fingerprint: thread.fingerprint,
      message: thread.message,
      resolved: thread.dismissedBy !== undefined,
      setResolved: async (resolved) => void Object.assign(thread, { dismissedBy: resolved ? "maintainer" : undefined }),
      delete: async () => void page.threads.splice(page.threads.indexOf(thread), 1),
    }));
  }

  async damage(...[how, which]: Parameters<SimulatedHost["damage"]>): Promise<StateLoss> {
    for (const review of this.page.reviews.slice(which === "all" ? 0 : -1)) this.page.damage(how, review);
    return "visible";
  }

  async close(): Promise<void> {}

  #idOf(commit: SimulatedCommit): string {
    const known = this.#ids.get(commit);
    if (known) return known;
    const parents = commit.parents.map((parent) => this.#idOf(parent));
    const id = this.#repository.commitTree(parents, this.#repository.edited(new Map(), textsOf(commit.tree)));
    this.#ids.set(commit, id);
    return id;
  }
}
