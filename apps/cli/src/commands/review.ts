import { resolve } from "node:path";
import type { LocalRepository, Target, TargetOptions, WorkHints } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { type FileChange, pathMatcher } from "@demur/scope";
import { type LocalChange, type LocalReviewFlags, reviewLocally } from "../local-review.js";
import { unblockAdvice } from "../output/advice.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { filesOfState } from "../state/file.js";
import { type PullRecord, readPull } from "../state/from-pull.js";
import { placeOf, rememberedPlace, type StateFlags, type StatePlace } from "../state/location.js";
import { lastReviewAt } from "../state/remembered.js";

interface ReviewFlags extends LocalReviewFlags, StateFlags {
  staged?: boolean;
  uncommitted?: boolean;
  only?: string[];
  fromPr?: string;
}

const LEFT_OUT =
  "Uncommitted changes were left out, because saved state describes commits. Commit them, or add --uncommitted.";
const EMPTY_RANGE = "The range holds no commits. Name the base first and the change last, as in main..HEAD.";

export function reviewCommand(range: string | undefined, flags: ReviewFlags, session: Session): Promise<number> {
  return withRepository(session, async (repository) => {
    const end = range?.split(/\.{2,3}/)[1] || "HEAD";
    const named = flags.state && resolve(session.directory, flags.state);
    const keepsState = Boolean(named || flags.remember || flags.fromPr);
    const branch = await repository.branch();
    const place = named ? { path: named } : keepsState ? await rememberedPlace(repository, end) : undefined;
    const pull = flags.fromPr === undefined ? undefined : await readPull(flags.fromPr, flags, session);
    const include = includedBy(range, { ...flags, keepsState });
    // Alone, --staged is about the next commit. State covers all the work, or it would take earlier commits for reviewed.
    const isOfWork = range === undefined && (keepsState || include !== "staged");
    const { leftOut, ...target } = await repository.target({
      range,
      include,
      work: isOfWork ? await hintsOf(repository, branch, place, pull) : undefined,
      keep: keepsState && flags.uncommitted && !flags.dryRun,
      without: named ? await filesOfState(named, repository.root) : [],
    });
    if (flags.uncommitted && end !== "HEAD") await requireCheckedOut(repository, end);

    const narrowed = flags.only && (await narrow(repository, target, flags.only));
    const notices = [
      ...(keepsState && leftOut && !flags.uncommitted ? [LEFT_OUT] : []),
      // A range written backwards is valid, and would otherwise pass without a word.
      ...(range !== undefined && target.mergeBase === target.head ? [EMPTY_RANGE] : []),
      ...(narrowed?.notices ?? []),
    ];
    const where = flags.state ? ["--state", flags.state] : end === "HEAD" ? [] : ["--branch", end];
    const advice = unblockAdvice(keepsState ? where : undefined);
    return reviewLocally(repository, { ...narrowed, target, branch, place, pull, notices, advice }, flags, session);
  });
}

function includedBy(
  range: string | undefined,
  { staged, uncommitted, keepsState }: Pick<ReviewFlags, "staged" | "uncommitted"> & { keepsState: boolean },
): TargetOptions["include"] {
  if (keepsState && !uncommitted) return "commits";
  if (staged) return "staged";
  return uncommitted || range === undefined ? "working-copy" : "commits";
}

/** A run that keeps no state still starts where the remembered reviews end. */
async function hintsOf(
  repository: LocalRepository,
  branch: string | undefined,
  place: StatePlace | undefined,
  pull: PullRecord | undefined,
): Promise<WorkHints> {
  const kept = place ?? (branch === undefined ? undefined : placeOf(repository, branch));
  const marker = pull?.memory.marker;
  // The base of some other pull request may hold this work.
  const isHeld = pull && marker && (await repository.ancestry(marker.head, "HEAD")) === "ancestor";
  return {
    branch,
    lastReview: kept && (() => lastReviewAt(repository, kept)),
    pull: isHeld ? { name: marker.baseRef, commit: marker.mergeBase } : undefined,
  };
}

async function requireCheckedOut(repository: LocalRepository, end: string): Promise<void> {
  if ((await repository.commitOf(end)) === (await repository.commitOf("HEAD"))) return;
  throw new DemurError(
    `Uncommitted changes lie on top of HEAD, and ${end} is another commit.\nEnd the range at HEAD, or leave out --uncommitted.`,
  );
}

/** The repository as if only the matching files had changed. Retrieval still sees all of it. */
async function narrow(
  repository: LocalRepository,
  { mergeBase, head }: Pick<Target, "mergeBase" | "head">,
  patterns: string[],
): Promise<Pick<LocalChange, "view" | "excluded" | "notices">> {
  const matches = pathMatcher(patterns.map((pattern) => pattern.replace(/^\.\/?$/, "*").replace(/^\.\//, "/")));
  // As a pattern, a path such as app/[id]/page.tsx does not match itself.
  const isChosen = ({ path, oldPath = path }: FileChange): boolean =>
    matches(path) || matches(oldPath) || patterns.includes(path);
  const all = await repository.compare(mergeBase, head);
  const chosen = all.filter(isChosen).length;
  if (chosen === 0) {
    throw new DemurError(
      "--only matches no changed file, so nothing was reviewed.\nPatterns start at the repository's root, as in .gitignore.",
    );
  }
  const notice = `--only matches ${chosen} of the ${all.length} changed files. The others were not reviewed.`;
  return {
    view: { ...repository, compare: async (from, to) => (await repository.compare(from, to)).filter(isChosen) },
    excluded: all.filter((change) => !isChosen(change)),
    notices: chosen < all.length ? [notice] : [],
  };
}
