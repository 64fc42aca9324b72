// Reading origin's latest pull requests, for `stats` and `learn`.
import * as github from "@demur/adapters/github";
import * as gitlab from "@demur/adapters/gitlab";
import { count, DemurError, type ExplainedDismissal, type Settings, type Survey } from "@demur/engine";
import { withSpinner } from "./output/progress.js";
import type { Session } from "./session.js";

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
  const options = { env, signal, settings, since, limit, forLearning, onProgress };
  const clues = { env, originUrl };
  const project = gitlab.isOnGitLab(clues) ? gitlab.locateProject(clues) : undefined;
  const repository = github.locateRepository(clues);

  return withSpinner(
    terminal,
    () => status,
    async () => {
      if (project) return gitlab.surveyMergeRequests({ ...project, ...options, token: gitlab.findToken(env) });
      if (repository && isGitHub(repository.host, env)) {
        return github.surveyPullRequests({
          ...repository,
          ...options,
          token: await github.findToken(repository.host, env),
        });
      }
      throw new DemurError(
        "There is no remote named origin that is known to be on GitHub or GitLab, so no token was sent.\n" +
          "For a server of your own, set GITHUB_SERVER_URL if it is a GitHub, or CI_SERVER_URL if it is a GitLab.",
      );
    },
  );
}

/** No command names the kind of host here, and a guess could hand GitHub's token to another. */
function isGitHub({ serverUrl }: github.Host, env: Session["env"]): boolean {
  return serverUrl === github.hostFrom(env).serverUrl || /github|\.ghe\.com$/.test(serverUrl);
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
