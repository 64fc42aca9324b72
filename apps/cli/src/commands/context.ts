import { type LocalRepository, openRepository } from "@demur/adapters/git";
import { connectModels } from "@demur/adapters/models";
import { createMasker, DemurError } from "@demur/engine";
import { type Answer, createResolver, type FileTree, fitAnswers } from "@demur/retrieval";
import { pathMatcher } from "@demur/scope";
import { EXIT } from "../exit-codes.js";
import { loadSettings, type SettingsFlags } from "../local-settings.js";
import { type AnswerFormat, presentAnswers } from "../present-answers.js";
import type { Session } from "../session.js";

interface ContextFlags extends SettingsFlags {
  maxKb?: number;
  rev?: string;
  near?: string[];
  format: AnswerFormat;
}

export async function contextCommand(names: string[], flags: ContextFlags, session: Session): Promise<number> {
  const { env, terminal } = session;
  const repository = await openRepository(session.directory, session);
  try {
    const { settings, privatePaths } = await loadSettings(repository.root, flags, session);
    // No model is called, so none needs a key or a price. The providers' keys must still stay out of the answers.
    const { keyFiles, secrets } = await connectModels({ ...settings, models: {} }, { env, root: repository.root });
    const tokens = [env.GITHUB_TOKEN, env.GH_TOKEN].flatMap((token) => token?.trim() || []);
    const tree = await treeOf(repository, flags.rev);
    const resolver = createResolver({
      tree,
      isIgnored: settings.ignore.paths.length > 0 ? pathMatcher(settings.ignore.paths) : undefined,
      privatePaths: [...privatePaths, ...keyFiles],
    });
    const found = await masked(await resolver.resolve(names, { near: flags.near }), tree, [...secrets, ...tokens]);
    const { answers } = fitAnswers(found, (flags.maxKb ?? settings.retrieval.max_kb) * 1024);
    presentAnswers(answers, flags.format, terminal);
    if (names.some((name) => !/^\W*(?:file|symbol|callers|tests)\s*:/i.test(name))) {
      terminal.tell("demur: a name begins with file:, symbol:, callers: or tests:");
    }
    return EXIT.passed;
  } finally {
    await repository.close();
  }
}

async function treeOf(repository: LocalRepository, revision: string | undefined): Promise<FileTree> {
  if (revision === undefined) return repository.workingTree();
  const commit = await repository.commitOf(revision);
  if (commit) return repository.tree(commit);
  throw new DemurError(`"${revision}" names no commit here, so nothing was looked up.\nCheck it with "git log".`);
}

async function masked(answers: Answer[], tree: FileTree, secrets: readonly string[]): Promise<Answer[]> {
  const masker = createMasker(secrets);
  // An excerpt can hold the middle of a key, which only the whole file shows to be one.
  const excerpts = answers.flatMap((answer) => answer.excerpts);
  for await (const { bytes } of tree.read([...new Set(excerpts.map(({ path }) => path))])) {
    // A text file holds NUL bytes only as UTF-16.
    await masker.learn(bytes?.toString(bytes.includes(0) ? "utf16le" : "utf8") ?? "");
  }
  return answers.map((answer) => ({
    ...answer,
    request: masker.mask(answer.request),
    excerpts: answer.excerpts.map((excerpt) => ({ ...excerpt, text: masker.mask(excerpt.text) })),
  }));
}
