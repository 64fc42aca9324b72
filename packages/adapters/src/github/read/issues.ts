import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { IssueTracker } from "../../forge/forge.js";
import { CLOSING } from "../../forge/issues.js";
import type { GitHubClient } from "../api/client.js";

const reply = z.object({
  title: z.string(),
  body: z.string().nullish(),
  repository_url: z.string().optional(),
  pull_request: z.object({}).nullish(),
});

export function issueTracker(client: GitHubClient, subject: () => Subject): IssueTracker {
  return {
    closing: CLOSING,
    async read(number) {
      const to = `read issue #${number}`;
      const issue = await client.callOnce({ route: `GET /issues/${number}`, to, needs: "issues: read", reply });
      // A transferred issue answers from its new repository, which may be a more private one.
      const isOurs = issue.repository_url?.toLowerCase().endsWith(`/${subject().repository.toLowerCase()}`) ?? true;
      return isOurs && !issue.pull_request ? { title: issue.title, body: issue.body ?? "" } : undefined;
    },
  };
}
