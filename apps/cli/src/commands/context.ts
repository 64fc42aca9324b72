import type { LocalRepository } from "@demur/adapters/git";
import { createMasker, DemurError, decodeText, EnvVeil, type Masker } from "@demur/engine";
import { type Answer, createResolver, type FileTree, fitAnswers } from "@demur/retrieval";
import { pathMatcher } from "@demur/scope";
import { EXIT } from "../exit-codes.js";
import { type AnswerFormat, presentAnswers } from "../output/answers.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";

interface ContextFlags extends SettingsFlags {
  maxKb?: number;
  rev?: string;
  near?: string[];
  format: AnswerFormat;
}

export function contextCommand(names: string[], flags: ContextFlags, session: Session): Promise<number> {
  const { terminal } = session;
  return withRepository(session, async (repository) => {
    const learner = createMasker([]);
    const tree = new EnvVeil(learner).over(await treeOf(repository, flags.rev));
    // The settings' parser takes long to load, so that is done while git searches.
    const loading = import("../settings/reviewer.js").then(({ loadReviewer }) =>
      loadReviewer(repository.root, { ...flags, withoutModels: true }, session),
    );
    const policy = loading.then(({ settings: { ignore, unreadKeyFiles = [] }, privatePaths }) => ({
      isIgnored: ignore.paths.length > 0 ? pathMatcher(ignore.paths) : undefined,
      privatePaths: [...privatePaths, ...unreadKeyFiles],
    }));
    const found = await createResolver({ tree, policy }).resolve(names, { near: flags.near });
    const { settings, secrets } = await loading;
    const shown = await masked(found, tree, learner, createMasker(secrets));
    const { answers } = fitAnswers(shown, (flags.maxKb ?? settings.retrieval.max_kb) * 1024);
    presentAnswers(answers, flags.format, terminal);
    if (names.some((name) => !/^\W*(?:file|symbol|callers|string|tests)\s*:/i.test(name))) {
      terminal.tell("demur: a name begins with file:, symbol:, callers:, string: or tests:");
    }
    return EXIT.passed;
  });
}

async function treeOf(repository: LocalRepository, revision: string | undefined): Promise<FileTree> {
  if (revision === undefined) return repository.workingTree();
  const commit = await repository.commitOf(revision);
  if (commit) return repository.tree(commit);
  throw new DemurError(`"${revision}" names no commit here, so nothing was looked up.\nCheck it with "git log".`);
}

/** `learner` gets to know the repository's secrets, and `ours` knows our own. */
async function masked(answers: Answer[], tree: FileTree, learner: Masker, ours: Masker): Promise<Answer[]> {
  // An excerpt can hold the middle of a key, which only the whole file shows to be one.
  const excerpts = answers.flatMap((answer) => answer.excerpts);
  for await (const { bytes } of tree.read([...new Set(excerpts.map(({ path }) => path))])) {
    if (bytes) await learner.learn(decodeText(bytes));
  }
  const mask = (text: string): string => learner.mask(ours.mask(text));
  return answers.map((answer) => ({
    ...answer,
    request: mask(answer.request),
    excerpts: answer.excerpts.map((excerpt) => ({ ...excerpt, text: mask(excerpt.text) })),
  }));
}
