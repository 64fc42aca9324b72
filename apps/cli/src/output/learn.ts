import {
  count,
  type DroppedRule,
  type ExplainedDismissal,
  formatUsd,
  gapsOf,
  type Learning,
  type LearningEstimate,
  plainText,
  RULES_FILE,
  roundUsd,
  type Survey,
  shortened,
  shortfallOf,
  type Unsent,
} from "@demur/engine";
import { paragraphs } from "./paragraphs.js";
import type { Terminal } from "./terminal.js";

/** What the reading of the forge found. */
interface LearnOutput {
  format: "text" | "json";
  survey: Survey;
  dismissals: number;
}

const UNSENT: Record<keyof Unsent, string> = {
  cited: "already cited in the guidelines",
  builtIn: "of built-in checks, which no rule can change",
  refused: "in files that are skipped or private",
  excess: "past the most that one run takes",
};

const DROPPED: Record<DroppedRule["why"], string> = {
  unfounded: "it cites no dismissal that the model was shown",
  "too-wide": "it does not keep to the folders of the dismissals that it cites",
  unwieldy: "it is empty or too long",
  known: "the guidelines have these words already",
};

const LONGEST_QUOTE = 300;

export function presentLearningPlan(plan: LearningEstimate, output: LearnOutput, terminal: Terminal): void {
  const { sent, passes, likelyUsd, worstUsd } = plan;
  const isPriced = passes.length > 0 || sent.length === 0;
  if (output.format === "json") {
    const usd = (amount: number): number | null => (isPriced ? roundUsd(amount) : null);
    const price = { passes: passes.length, likely_usd: usd(likelyUsd), worst_usd: usd(worstUsd) };
    terminal.printJson({ ...reportOf(plan, output), dry_run: true, sent: sent.map(dismissalReport), ...price });
    return;
  }
  const price = isPriced
    ? `${count(passes.length, "pass", "passes")} for about ${formatUsd(likelyUsd)}, or ${formatUsd(worstUsd)} with the longest replies.`
    : 'No model is configured, so the cost is not known. Pass --model PROVIDER/NAME, or run "demur init".';
  const blocks = [
    ...openingOf(plan, output),
    sent.length > 0 ? ["Would be sent, each with its finding:", ...sent.map(dismissalLine)] : [],
    [`${sent.length > 0 ? `${price} ` : ""}No model was called.`],
  ];
  terminal.print(paragraphs(blocks));
}

export function presentLearning(
  learning: Learning,
  output: LearnOutput & { written: boolean },
  terminal: Terminal,
): void {
  const { rules, dropped, unread, spend } = learning;
  const { written } = output;
  if (output.format === "json") {
    terminal.printJson({
      ...reportOf(learning, output),
      rules: rules.map(({ sources, ...rule }) => ({ ...rule, sources: sources.map(dismissalReport) })),
      ...{ dropped, unread: unread.map(dismissalReport), written, usd: roundUsd(spend.runUsd) },
    });
    return;
  }
  const ruleLine = ({ match, instruction }: Omit<DroppedRule, "why">): string =>
    plainText(`${match.join(", ") || "No path"}: ${instruction}`);
  const blocks = [
    ...openingOf(learning, output),
    ...rules.map((rule) => [`Rule for ${ruleLine(rule)}`, ...rule.sources.map(dismissalLine)]),
    ...dropped.map((rule) => [`Dropped, as ${DROPPED[rule.why]}:`, `  ${shortened(ruleLine(rule), LONGEST_QUOTE)}`]),
    closingOf(learning, written),
  ];
  terminal.print(paragraphs(blocks));
}

function openingOf({ unsent, notices }: Learning | LearningEstimate, output: LearnOutput): string[][] {
  const { survey, dismissals } = output;
  const gaps = surveyNotices(survey);
  const since = new Date(survey.since).toISOString().slice(0, 10);
  const pulls = `${count(survey.records.length, survey.noun)} merged since ${since}${gaps.length > 0 ? ", as far as they were read" : ""}`;
  const causes = Object.keys(UNSENT) as (keyof Unsent)[];
  return [
    [...gaps, ...notices].map((notice) => `• ${plainText(notice)}`),
    [
      `Writers dismissed ${count(dismissals, "finding")} with a reason, on ${pulls}.`,
      ...causes.flatMap((cause) => (unsent[cause] > 0 ? `  Left out: ${unsent[cause]} ${UNSENT[cause]}.` : [])),
      ...(dismissals + gaps.length === 0
        ? ["A reason is a reply in a resolved thread. Look further back with --since."]
        : []),
    ],
  ];
}

function surveyNotices(survey: Survey): string[] {
  const shortfall = shortfallOf(survey);
  return [
    ...(shortfall ? [`Rules may be missing. ${shortfall}`] : []),
    ...gapsOf(survey).map(
      ({ pulls, why }) => `${shortened(pulls.map(({ name }) => name).join(", "), LONGEST_QUOTE)}: ${why}`,
    ),
  ];
}

function closingOf({ sent, rules, dropped, unread, spend }: Learning, written: boolean): string[] {
  if (sent.length === 0) return ["No new dismissal was found, so no model was called."];
  const cost = `This cost ${formatUsd(spend.runUsd)}.`;
  const failure = unread.length > 0 && `No model read ${count(unread.length, "dismissal")}, so rules may be missing.`;
  const none = dropped.length > 0 ? "There is no rule to add." : "No reason gave a rule that the guidelines lack.";
  const outcome = written
    ? `Added ${count(rules.length, "rule")} to ${RULES_FILE}. Check the wording, then commit the file.`
    : `Nothing was written. "demur learn --write" asks again, and adds its rules to ${RULES_FILE} for you to commit.`;
  return rules.length > 0 ? [...(failure ? [failure] : []), outcome, cost] : [failure || none, cost];
}

function dismissalLine({ finding, pull, by, reason }: ExplainedDismissal): string {
  return `  ${plainText(`${pull.name} ${finding.path}, ${by}: ${shortened(reason, LONGEST_QUOTE)}`)}`;
}

function reportOf({ sent, unsent, notices }: Learning | LearningEstimate, output: LearnOutput): object {
  const { builtIn, ...others } = unsent;
  return {
    version: 1,
    dismissals: { found: output.dismissals, sent: sent.length, built_in: builtIn, ...others },
    notices: [...surveyNotices(output.survey), ...notices],
  };
}

function dismissalReport({ finding, pull, url = pull.url, by, reason }: ExplainedDismissal): object {
  const { fingerprint, path, message } = finding;
  return { fingerprint, path, message, pull: pull.name, url, by, reason };
}
