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

export function describeClone(session: Session): Promise<{ root: string; originUrl?: string }> {
  return withRepository(session, async (repository) => ({
    root: repository.root,
    originUrl: await repository.originUrl(),
  }));
}
