import { formatUsd, type PastScore } from "@demur/engine";

/** A change that was replayed, or only priced. */
export interface Sampled {
  /** What it cost, or is likely to. */
  usd: number;
  result: PastScore<unknown>["result"];
  /** Why not all of it was read. */
  problem?: string;
  /** The backtest's own budget cut its review short, which the gate's would not have. */
  starved?: boolean;
}

/** What recent changes foretell, as the JSON has it. Null stands for what they cannot tell. */
export interface Outlook {
  sample: number;
  /** Those of the sample that were blocked or read whole. */
  judged: number;
  blocked: number;
  blocked_share: number | null;
  usd_per_change: number | null;
  changes_per_month: number | null;
  usd_per_month: number | null;
  small_sample: boolean;
  ended_by_budget: boolean;
}

const SMALL_SAMPLE = 30;

export function outlookOf(cases: readonly Sampled[], perMonth: number | undefined): Outlook {
  // Once the money is short only cheap changes get through, and counting those would flatter both figures.
  const end = cases.findIndex(({ starved }) => starved);
  const sample = end < 0 ? cases : cases.slice(0, end);
  const judged = sample.filter(({ result }) => result !== "incomplete").length;
  const blocked = sample.filter(({ result }) => result === "blocked").length;
  const billed = sample.filter(({ usd, problem }) => usd > 0 || !problem);
  const usd = billed.reduce((sum, each) => sum + each.usd, 0) / billed.length;
  const known = (figure: number): number | null => (Number.isNaN(figure) ? null : Number(figure.toFixed(6)));
  const pace = perMonth ?? Number.NaN;
  return {
    sample: sample.length,
    judged,
    blocked,
    blocked_share: known(blocked / judged),
    usd_per_change: known(usd),
    changes_per_month: known(pace),
    usd_per_month: known(usd * pace),
    small_sample: (judged || billed.length) < SMALL_SAMPLE,
    ended_by_budget: end >= 0,
  };
}

export function outlookLines(outlook: Outlook): string[] {
  const { sample, judged, blocked, usd_per_change: each, changes_per_month: pace } = outlook;
  const month =
    pace === null
      ? ". The history spans less than a week, too little to tell a month's bill"
      : `, and ${formatUsd(outlook.usd_per_month ?? 0)} a month at this history's pace of ${Number(pace.toFixed(pace < 10 ? 1 : 0))} a month`;
  return [
    outlook.ended_by_budget &&
      (sample > 0
        ? `The budget ended the sample early, after ${sample} of them. Raise --budget to replay the rest.`
        : "The budget ended the sample before its first change, so nothing is foretold. Raise --budget."),
    judged > 0 &&
      `The gate would block about ${percent(blocked / judged)} of changes (${blocked} of ${judged}; likely ${likelyRange(blocked, judged)}).`,
    judged > 0 && judged < sample && `That leaves out ${sample - judged} not read whole, which would not pass either.`,
    each !== null && `The bill: about ${formatUsd(each)} a change${month}.`,
    each !== null && "That is for one review of each change. Every further push adds to it.",
    (judged > 0 || each !== null) &&
      outlook.small_sample &&
      `The sample is small, so these figures are rough. Replay ${SMALL_SAMPLE} changes or more for firmer ones.`,
  ].filter((line) => line !== false);
}

/** Wilson's 95% interval, which stays honest when none or all were blocked. */
function likelyRange(hits: number, total: number): string {
  const z = 1.96;
  const spread = z * Math.sqrt((hits * (total - hits)) / total + z ** 2 / 4);
  return [-spread, spread].map((offset) => percent((hits + z ** 2 / 2 + offset) / (total + z ** 2))).join(" to ");
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
