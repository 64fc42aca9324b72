import { isAbsolute, relative, sep } from "node:path";
import { type LocalRepository, openRepository } from "@demur/adapters/git";
import type { Session } from "./session.js";

/** Runs `work` on the repository that the session is in, then removes git's temporary files. */
export async function withRepository<Result>(
  session: Session,
  work: (repository: LocalRepository) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(session.directory, session);
  try {
    return await work(repository);
  } finally {
    await repository.close();
  }
}

/** `path` as the repository would spell it, if it is inside. */
export function within(root: string, path: string): string | undefined {
  const inner = relative(root, path);
  return isAbsolute(inner) || inner.split(sep)[0] === ".." ? undefined : inner.split(sep).join("/");
}
