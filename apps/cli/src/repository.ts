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
