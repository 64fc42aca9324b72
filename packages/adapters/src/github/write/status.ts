import { shortSha } from "@demur/engine";
import * as z from "zod";
import { type CommitStatus, STATUS_NAME } from "../../forge/forge.js";
import { createClient, type GitHubAccess } from "../api/client.js";

const MAX_DESCRIPTION = 140;

/** Sets the commit status named `demur`. `isWanted` is asked before each attempt, as a retry can come late. */
export async function setCommitStatus(
  access: GitHubAccess,
  { sha, state, description, url }: CommitStatus,
  isWanted?: () => Promise<boolean>,
): Promise<void> {
  const client = createClient(access);
  // GitHub rejects characters of four UTF-8 bytes here, which are the ones made of surrogates.
  const text = description.replace(/[\ud800-\udfff]/g, "");
  const short = text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION - 3)}...` : text;
  await client.persistWhile(isWanted, () =>
    client.callOnce({
      route: `POST /statuses/${encodeURIComponent(sha)}`,
      to: `set the status of ${shortSha(sha)}`,
      needs: "statuses: write",
      body: { context: STATUS_NAME, state, description: short, target_url: url },
      reply: z.unknown(),
    }),
  );
}

/** The statuses named `demur` among a commit's newest 100, newest first. */
export async function listCommitStatuses(access: GitHubAccess, sha: string): Promise<Omit<CommitStatus, "sha">[]> {
  const state = z.enum(["pending", "success", "failure", "error"]);
  const statuses = await createClient(access).call({
    route: `GET /commits/${encodeURIComponent(sha)}/statuses?per_page=100`,
    to: `read the statuses of ${shortSha(sha)}`,
    needs: "statuses: write",
    reply: z.array(
      z.object({
        context: z.string().optional(),
        state,
        description: z.string().nullish(),
        target_url: z.string().nullish(),
      }),
    ),
  });
  return statuses.flatMap((each) =>
    each.context === STATUS_NAME
      ? [{ state: each.state, description: each.description ?? "", url: each.target_url ?? undefined }]
      : [],
  );
}
