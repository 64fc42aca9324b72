import type { Model, ModelReply, ModelRequest } from "@demur/engine";
import type { Random } from "./random.js";
import type { Block, Rendering } from "./render.js";

export type Mood =
  /** Reports every flaw that it is shown, and rules on each as it really is. */
  | "honest"
  /** Reports nothing, calls everything fixed and refutes whatever it is asked about. */
  | "blind"
  /** Reports only the blockers that already stand, as notes, and calls everything fixed. */
  | "lenient";

/** What the model was shown and said in one run, counting only the replies that it finished. */
export interface Testimony {
  shown: { path: string; sign: string; text: string }[];
  /** Flaws that it called blockers, or still present, at their exact lines. */
  cited: Block[];
  /** Flaws that a review pass reported, at any severity. */
  reported: Set<number>;
  /** The ids that it called fixed, with the flaw that each is about. */
  cleared: Map<string, number>;
  failures: number;
}

const FAILURES: [ModelReply, ...ModelReply[]] = [
  { kind: "failed", detail: "The request was refused.", retry: "no", billable: false },
  { kind: "failed", detail: "The server is busy.", retry: "later", retryAfterMs: 0, billable: true },
  { kind: "unfinished", detail: "The reply was cut off." },
  { kind: "complete", text: "Looks good to me." },
];

/** The flaw that a finding's message is about. */
export function flawIn(message: string): number {
  return Number(/flaw (\d+)/.exec(message)?.[1]);
}

export class SimulatedModel implements Model {
  readonly name = "simulated/model";
  readonly price = { input: 1, cachedInput: 1, cacheWrite: 1, output: 1 };
  readonly testimony: Testimony = { shown: [], cited: [], reported: new Set(), cleared: new Map(), failures: 0 };
  /** Decided once for each prompt, or retries would hide nearly every failure. */
  readonly #failures = new Map<string, ModelReply | undefined>();

  constructor(
    private readonly head: Rendering,
    private readonly manner: { mood: Mood; failureRate: number; standing: readonly Block[] },
    private readonly random: Random,
  ) {}

  async ask({ pass, messages }: ModelRequest): Promise<ModelReply> {
    const prompt = messages[1]?.text ?? "";
    if (!this.#failures.has(prompt)) {
      const fails = this.random.chance(this.manner.failureRate);
      this.#failures.set(prompt, fails ? this.random.pick(FAILURES) : undefined);
      this.testimony.failures += Number(fails);
    }
    const failure = this.#failures.get(prompt);
    if (failure) return failure;

    const claims = [...prompt.matchAll(/^id (\w+) at (\S+):\d+-\d+\n {2}defect: (.*)\n {2}harm: \D*(\d+)/gm)];
    const reply =
      pass === "recheck"
        ? { results: claims.map(([, id = "", path = "", text = "", block]) => this.#recheck(id, path, text, block)) }
        : pass === "verify"
          ? {
              results: claims.map(([, id]) => ({
                id,
                status: this.manner.mood === "honest" ? "confirmed" : "refuted",
              })),
            }
          : { findings: this.#review(prompt) };
    return { kind: "complete", text: JSON.stringify(reply) };
  }

  #review(prompt: string): object[] {
    const inSight = new Set<string>();
    let path = "";
    for (const row of prompt.split("\n")) {
      path = /^## (\S+)/.exec(row)?.[1] ?? path;
      const [, line, sign = "-", text] = /^(?:(\d+) ([+ ])| + -) (.*)$/.exec(row) ?? [];
      if (text === undefined) continue;
      this.testimony.shown.push({ path, sign, text });
      inSight.add(`${path}:${line}`);
    }

    const { mood, standing } = this.manner;
    const candidates = { honest: this.head.blocks, lenient: standing, blind: [] }[mood];
    return candidates.flatMap((block) => {
      const { id, code, file, start, end } = block;
      if (code.flaw === undefined || !inSight.has(`${file.path}:${start}`)) return [];
      this.testimony.reported.add(code.flaw);
      if (mood === "honest") this.testimony.cited.push(block);
      return {
        ...{ path: file.path, start_line: start, end_line: end, quote: file.lines[start - 1] },
        severity: mood === "honest" ? "blocker" : "note",
        message: `The total is wrong because of flaw ${code.flaw}`,
        harm: `Orders are mischarged by block ${id}`,
      };
    });
  }

  #recheck(id: string, path: string, message: string, blockId: string | undefined): object {
    const flaw = flawIn(message);
    const block = this.head.blocks.find((each) => each.id === Number(blockId) && each.code.flaw === flaw);
    if (!block || this.manner.mood !== "honest") {
      this.testimony.cleared.set(id, flaw);
      return { id, status: "fixed", reason: "It is gone." };
    }
    // The reply can give lines only in the finding's own file.
    if (block.file.path !== path) return { id, status: "present", reason: `It moved to ${block.file.path}.` };
    this.testimony.cited.push(block);
    return { id, status: "present", reason: "It is still there.", start_line: block.start, end_line: block.end };
  }
}
