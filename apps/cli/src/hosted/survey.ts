// Reading origin's latest pull requests, for `stats` and `learn`.
import { surveyOn } from "@demur/adapters/forge";
import { count, DemurError, type ExplainedDismissal, type Settings, type Survey } from "@demur/engine";
import { withSpinner } from "../output/progress.js";
import type { Session } from "../session.js";
import { HOSTS, hostOfOrigin } from "./hosts.js";

export interface WindowFlags {
  since: Date;
  limit?: number;
}

interface SurveyedClone {
  settings: Settings;
  originUrl?: string;
}

/** A log gets a line for each so many pull requests. */
const LOG_EVERY = 50;

export async function surveyOrigin(
  { since, limit, forLearning }: WindowFlags & { forLearning?: boolean },
  { settings, originUrl }: SurveyedClone,
  session: Session,
): Promise<Survey> {
  const { env, signal, terminal } = session;
  let status = "Asking origin what is recent";
  let logged = Number.NEGATIVE_INFINITY;
  const onProgress = ({ read, listed, noun }: { read: number; listed: number; noun: string }): void => {
    status = `Read ${read} of ${count(listed, noun)}`;
    if (terminal.live || listed === 0 || (read < logged + LOG_EVERY && read < listed)) return;
    logged = read;
    terminal.tell(status);
  };
  const from = { env, signal, originUrl };
  const host = hostOfOrigin(from);

  return withSpinner(
    terminal,
    () => status,
    async () => {
      const archive = host && (await HOSTS[host].archive(from));
      if (archive) return surveyOn(archive, { settings, since, limit, forLearning, onProgress });
      throw new DemurError(
        "There is no remote named origin that is known to be on GitHub, GitLab, Gitea or Forgejo, so no token was sent.\n" +
          "For a server of your own, set GITHUB_SERVER_URL, CI_SERVER_URL (GitLab) or GITEA_SERVER_URL.",
      );
    },
  );
}

/** What writers dismissed with a reason on merged pull requests. */
export async function explainedDismissals(
  { since, limit }: WindowFlags,
  clone: SurveyedClone,
  session: Session,
): Promise<{ dismissals: ExplainedDismissal[]; survey: Survey }> {
  const survey = await surveyOrigin({ since, limit, forLearning: true }, clone, session);
  const dismissals = survey.records.flatMap(({ name, url, findings }) =>
    findings.flatMap(({ finding, dismissal, url: thread }) =>
      dismissal?.lesson
        ? { finding, by: dismissal.by, reason: dismissal.lesson, url: thread, pull: { name, url } }
        : [],
    ),
  );
  return { dismissals, survey };
}
