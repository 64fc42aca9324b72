import type { Marker } from "@demur/marker";
import type { Patch, PathMatcher } from "@demur/scope";
import { LEAST_HALVED_BYTES } from "../../budget/token-allowance.js";
import type { Pass } from "../../calls/pass.js";
import { Diff } from "../../change/diff.js";
import type { DiffReader } from "../../change/diff-reader.js";
import { allowlistOf, type HeadAllowlist, showable } from "../../change/disclosure.js";
import type { Change } from "../../change/read-change.js";
import { learnSecretsIn } from "../../excerpts/exhibit.js";
import { pathsOf, withShortHarm } from "../../excerpts/notation.js";
import { inTwo } from "../../excerpts/portions.js";
import { paragraphs } from "../../excerpts/prompt-blocks.js";
import { commentsCount } from "../../findings/anchors.js";
import { byUrgency } from "../../findings/blocking.js";
import type { EditsSince } from "../../findings/fixes.js";
import { rulingsWithoutModel } from "../../findings/rulings.js";
import type { Ruling } from "../../findings/standing.js";
import type { Tracked } from "../../findings/tracked.js";
import type { Repository } from "../../ports.js";
import type { ReviewRequest } from "../../request.js";
import { type PromptSources, readerOf } from "../prompt-sources.js";
import { type Batch, batchesOf, type Showing } from "./exhibits.js";
import { RECHECK_INSTRUCTIONS, recheckQuestion } from "./prompt.js";
import { RECHECK_RESULTS, type RecheckResult } from "./reply.js";

/** It may rule on its own subjects, and no others. */
export interface RecheckPass extends Pass<RecheckResult>, Batch {
  edits: EditsSince;
}

interface RecheckPlan {
  passes: RecheckPass[];
  /** On the findings that are due, but for which no model could quote a fix. */
  rulings: [string, Ruling][];
}

export class RecheckPlanner {
  #allowlist?: HeadAllowlist;

  constructor(
    private readonly request: ReviewRequest,
    private readonly repository: Repository,
    private readonly change: Change,
    private readonly past: { diffs: DiffReader; marker?: Marker },
    private readonly sources: PromptSources,
  ) {}

  /**
   * For those of `tracked` that are due. Findings that were raised together are shown the same diff. A file that a model
   * `refused` to read is shown only for its own findings.
   */
  async plan(tracked: readonly Tracked[], refused: ReadonlySet<string> = new Set()): Promise<RecheckPlan> {
    const ruled = rulingsWithoutModel(tracked, this.change, true);
    const due = tracked.filter(({ due, finding }) => due && !ruled.has(finding.fingerprint));
    const plan: RecheckPlan = { passes: [], rulings: [] };
    // Only so many commits are read, and money may run out.
    const urgent = byUrgency(due.map(({ finding }) => finding));
    for (const commit of new Set(urgent.map(({ raisedAt }) => raisedAt))) {
      const group = due.filter(({ finding }) => finding.raisedAt === commit);
      const mayShow = await this.#showable(group);
      const edits = await this.#editsSince(group, mayShow);
      const { diff } = edits;
      const kinds = [...new Set(group.map(({ finding }) => commentsCount(finding)))];
      const edited = kinds.filter((verbatim) => diff.patches.some(({ path }) => diff.editsCode(path, verbatim)));
      const isWorthAsking = ({ due, isAsked, was, event, finding }: Tracked): boolean =>
        due === "lines" ||
        isAsked === true ||
        (was.kind === "fixed" && event === "none") ||
        edited.includes(commentsCount(finding));

      const subjects = group.filter(isWorthAsking).sort((a, b) => a.finding.path.localeCompare(b.finding.path, "en"));
      for (const { finding } of group.filter((each) => !isWorthAsking(each))) {
        plan.rulings.push([finding.fingerprint, { status: "unsure", reason: { kind: "unchanged" } }]);
      }
      const { whole, scoped } = this.change;
      const reviewed = new Set([...scoped.readable.keys(), ...whole.readable.keys()]);
      const others = [...reviewed].filter((path) => diff.patchAt(path));
      const showing: Showing = { ...edits, mayShow, others, allowance: this.sources.allowance };
      const accepted: PathMatcher = (path) => mayShow(path) && !refused.has(path);
      const blameless = subjects.filter(({ finding }) => !refused.has(finding.path));
      const atFault = subjects.filter(({ finding }) => refused.has(finding.path));
      plan.passes.push(...(await this.#passesFor(blameless, { ...showing, mayShow: accepted })));
      plan.passes.push(...(await this.#passesFor(atFault, showing)));
    }
    return plan;
  }

  async #passesFor(due: readonly Tracked[], showing: Showing): Promise<RecheckPass[]> {
    const { sources } = this;
    const { diff, inexact, allowance } = showing;
    const brief = due.map((each) => withShortHarm(each, allowance.cluster));
    const batches = batchesOf(brief, showing);
    const shown = batches.flatMap(({ exhibit }) => exhibit.paths);
    await learnSecretsIn(diff, shown, sources);

    return batches.map(({ subjects, exhibit }) => {
      const sections = exhibit.sections(sources, allowance.cluster, allowance.recheck);
      const paths = pathsOf(subjects.map(({ finding }) => finding));
      const isInexact = exhibit.paths.some((path) => inexact.has(path));
      return {
        name: "recheck",
        tier: readerOf(sources.settings),
        instructions: RECHECK_INSTRUCTIONS,
        shape: RECHECK_RESULTS,
        ...{ subjects, exhibit, edits: showing, paths },
        prompt: paragraphs(sources.briefing.preamble(paths, allowance), recheckQuestion(subjects, sections, isInexact)),
        within: (smaller) => this.#passesFor(subjects, { ...showing, allowance: smaller }),
        halves: () => this.#halves({ subjects, exhibit }, { ...showing, others: [] }),
      };
    });
  }

  /** First the edits that nobody named go, and the findings part. One that is refused even so is shown less and less. */
  async #halves({ subjects, exhibit }: Batch, lean: Showing): Promise<RecheckPass[]> {
    const halves: RecheckPass[] = [];
    for (const half of inTwo(subjects)) halves.push(...(await this.#passesFor(half, lean)));
    if (subjects.length > 1 || halves[0]?.exhibit.bytes !== exhibit.bytes) return halves;
    if (exhibit.bytes < LEAST_HALVED_BYTES) return [];
    const bytes = Math.min(lean.allowance.cluster, Math.ceil(exhibit.bytes / 2));
    return this.#passesFor(subjects, { ...lean, allowance: { ...lean.allowance, cluster: bytes, recheck: bytes } });
  }

  /**
   * A file outside the review is shown only behind retrieval's refusals. Unless a person named it, it must not be a skipped
   * one, and either retrieval is on or a model has been shown it as part of this change.
   */
  async #showable(group: readonly Tracked[]): Promise<PathMatcher> {
    const { whole, scoped } = this.change;
    const isReviewed = (path: string): boolean => whole.readable.has(path) || scoped.readable.has(path);
    const findings = group.map(({ finding }) => finding);
    const leads = findings.flatMap(({ leads = [] }) => leads);
    const named = new Set(leads.flatMap(({ path, lines }) => (lines ? [] : path)));
    const others = findings.flatMap(({ fixedBy, also = [] }) => (fixedBy ? [fixedBy, ...also] : also));
    const wasShown = new Set(pathsOf([...findings.filter(({ ownAt, raisedOn }) => ownAt && raisedOn), ...others]));
    const outside = new Set(pathsOf([...findings, ...others, ...leads]).filter((path) => !isReviewed(path)));
    if (outside.size > 0) this.#allowlist ??= await allowlistOf(this.request, this.repository);
    const mayRetrieve = showable(this.request, this.repository, this.change);
    const isWanted = (path: string): boolean =>
      named.has(path) || (!whole.skipRule(path) && (wasShown.has(path) || mayRetrieve(path)));
    return (path) =>
      isReviewed(path) || (outside.has(path) && this.#allowlist?.allows(path) === true && isWanted(path));
  }

  /** With the commit of the finding gone, the merge base of that time stands in for it. */
  async #editsSince(group: readonly Tracked[], mayShow: PathMatcher): Promise<EditsSince> {
    const { raisedAt, raisedOn } = group[0]?.finding ?? {};
    const { diffs, marker } = this.past;
    const { whole, files } = this.change;
    const exact = await diffs.since(raisedAt);
    const standIn = exact ?? (await diffs.since(raisedOn)) ?? (await diffs.sinceMergeBase());
    // A diff from a merge base hides lines that the branch added and then removed. So for a file from which this push
    // only removed lines, the push's own patch is shown, unless a recheck has yet to see the edits before it.
    const push =
      exact || group.some(({ was, isAsked }) => was.due || isAsked) ? undefined : await diffs.since(marker?.head);
    const onlyRemoves = ({ path }: Patch): boolean =>
      push?.editsCode(path) === true && push.editsAt(path).every(({ added }) => added.length === 0);
    const removals = new Map(push?.patches.filter(onlyRemoves).map((patch) => [patch.path, patch]));
    const rest = standIn.patches.filter(({ path }) => !removals.has(path));
    // What a file held under a skipped or refused name stays out of prompts, so it is shown as the review saw it.
    const wasHidden = ({ oldPath }: Patch): boolean =>
      oldPath !== undefined && (whole.skipRule(oldPath) !== undefined || this.#allowlist?.allows(oldPath) === false);
    const all = [...removals.values(), ...rest].filter(({ path }) => mayShow(path));
    const shown = all.flatMap((patch) => (wasHidden(patch) ? (whole.readable.get(patch.path) ?? []) : patch));
    const inexact = [...(exact ? [] : rest), ...all.filter(wasHidden)];
    return { diff: new Diff(shown, files), inexact: new Set(inexact.map(({ path }) => path)) };
  }
}
