import { applyPatch, structuredPatch } from "diff";
import {
  type Estimate,
  estimate,
  joinRuns,
  type Model,
  type Ports,
  parseSettings,
  type Review,
  type ReviewRequest,
  review,
} from "../../src/index.js";
import { type MemoryFiles, MemoryRepository, type Tree } from "./memory-repository.js";
import { type DAMAGE, Page } from "./page.js";
import { type Script, type ScriptedCall, scriptedModel } from "./scripted-model.js";

export interface Asked {
  calls: ScriptedCall[];
  /** The name of each call's pass. */
  passes: string[];
  /** The text of every call. */
  prompts: string;
}

export interface Reviewed extends Review, Asked {
  /** For each finding, "message status path:start-end". */
  summary: string[];
  /** The text of each notice. */
  said: string[];
}

/** A branch against `main`, with the engine as its reviewer. The deep model costs $10 a million tokens, triage $1. */
export class PullRequest {
  readonly repository = new MemoryRepository();
  page = new Page();
  base: string;
  head: string;
  script: Script | undefined;
  contextWindow: number | undefined;
  /** Replaces the ports that a run would get. */
  ports: Partial<Ports> = {};

  /** `files` are on the base. `settings` is the text of a settings file. */
  constructor(
    files: MemoryFiles = {},
    public settings = "",
  ) {
    this.base = this.repository.commit([], { "README.md": "shop\n", ...files });
    this.head = this.base;
  }

  /** Commits, reviews and publishes. */
  push(files: MemoryFiles, request?: Partial<ReviewRequest>): Promise<Reviewed> {
    return this.commit(files).review(request);
  }

  commit(files: MemoryFiles): this {
    this.head = this.repository.commit([this.head], files);
    return this;
  }

  commitOnBase(files: MemoryFiles): this {
    this.base = this.repository.commit([this.base], files);
    return this;
  }

  /** Commits the undoing of the newest commit. */
  revert(): this {
    const [parent = ""] = this.repository.parentsOf(this.head);
    this.head = this.repository.commitTree([this.head], this.repository.treeOf(parent));
    return this;
  }

  /** `resolution` gives the files that conflict. */
  mergeBaseIn(resolution: MemoryFiles = {}): this {
    this.head = this.repository.commitTree([this.head, this.base], this.#merged(resolution));
    return this;
  }

  /** Replaces the branch by one commit on the base's tip. With "gone", the old head can no longer be read. */
  forcePush(files: MemoryFiles = {}, oldHead: "kept" | "gone" = "kept"): this {
    const old = this.head;
    this.head = this.repository.commitTree([this.base], this.#merged(files));
    if (oldHead === "gone") this.repository.forget(old);
    return this;
  }

  /** Resolves the newest thread of the finding with this message, or the newest of all. */
  resolve(message?: string, by = "maintainer"): this {
    this.page.thread(message).dismissedBy = by;
    return this;
  }

  reopen(message?: string): this {
    this.page.thread(message).dismissedBy = undefined;
    return this;
  }

  damage(how: keyof typeof DAMAGE = "garbled"): this {
    this.page.damage(how);
    return this;
  }

  async review(request?: Partial<ReviewRequest>): Promise<Reviewed> {
    const result = await this.reviewUnpublished(request);
    this.page.publish(result);
    return result;
  }

  async reviewUnpublished(request?: Partial<ReviewRequest>): Promise<Reviewed> {
    const calls: ScriptedCall[] = [];
    const [asked, ports] = [this.#request(request), this.#ports(calls)];
    const before = (await ports.history?.()) ?? this.page.history();
    const own = await review(asked, { ...ports, history: async () => before });
    const result = await joinRuns(own, { before, now: this.page.history() }, asked);
    const summary = result.findings.map(
      ({ message, status, path, start, end }) => `${message} ${status} ${path}:${start}-${end}`,
    );
    const prompts = calls.map(({ text }) => text).join("\n");
    const said = result.notices.map(({ text }) => text);
    return { ...result, summary, said, calls, passes: calls.map(({ pass }) => pass), prompts };
  }

  async estimate(request?: Partial<ReviewRequest>): Promise<Estimate & Pick<Asked, "calls">> {
    const calls: ScriptedCall[] = [];
    return { ...(await estimate(this.#request(request), this.#ports(calls))), calls };
  }

  #request(request: Partial<ReviewRequest> = {}): ReviewRequest {
    const parsed = parseSettings(this.settings);
    if (parsed.kind === "invalid") throw new Error(parsed.message);
    const { head, base } = this;
    const mergeBase = this.repository.mergeBase(base, head);
    return { settings: parsed.settings, head, base, mergeBase, baseRef: "main", ...request };
  }

  #ports(calls: ScriptedCall[]): Ports {
    const model = (name: string, usd: number): Model => ({
      ...scriptedModel(name, usd, (call, answer) => {
        calls.push(call);
        return this.script?.(call, answer);
      }),
      contextWindow: this.contextWindow,
    });
    return {
      repository: this.repository,
      models: { kind: "ready", deep: model("deep", 10), triage: model("triage", 1) },
      history: async () => this.page.history(),
      ...this.ports,
    };
  }

  #merged(resolution: MemoryFiles): Tree {
    const { repository, head, base } = this;
    const common = repository.treeOf(repository.mergeBase(base, head));
    const [ours, theirs] = [repository.treeOf(head), repository.treeOf(base)];
    const merged = new Map(ours);
    const both: MemoryFiles = {};
    for (const path of new Set([...common.keys(), ...theirs.keys()])) {
      const [was, mine, other] = [common.get(path), ours.get(path), theirs.get(path)];
      if (other?.id === was?.id || other?.id === mine?.id) continue;
      if (mine?.id === was?.id) {
        if (other) merged.set(path, other);
        else merged.delete(path);
        continue;
      }
      const theirEdit = structuredPatch("", "", repository.textOf(was), repository.textOf(other));
      const text = applyPatch(repository.textOf(mine), theirEdit);
      if (text !== false) both[path] = text;
      else if (!(path in resolution)) throw new Error(`${path} conflicts, and no resolution is given.`);
    }
    return repository.edited(repository.edited(merged, both), resolution);
  }
}
