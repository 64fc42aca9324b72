import * as z from "zod";
import { type Access, createClient } from "./client.js";

export interface CommitStatus {
  sha: string;
  state: "pending" | "success" | "failure" | "error";
  description: string;
  /** Where "Details" leads. */
  url?: string;
}

const MAX_DESCRIPTION = 140;

/** Sets the commit status named `demur`. */
export async function setCommitStatus(access: Access, { sha, state, description, url }: CommitStatus): Promise<void> {
  // GitHub rejects characters of four UTF-8 bytes here, which are the ones made of surrogates.
  const text = description.replace(/[\ud800-\udfff]/g, "");
  await createClient(access).call({
    route: `POST /statuses/${encodeURIComponent(sha)}`,
    to: `set the status of ${sha.slice(0, 7)}`,
    needs: "statuses: write",
    body: {
      context: "demur",
      state,
      description: text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION - 3)}...` : text,
      target_url: url,
    },
    reply: z.unknown(),
  });
}
