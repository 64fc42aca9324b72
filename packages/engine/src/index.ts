export { decodeText } from "@demur/outline";
export { type PastChange, type PastCommit, type PastScore, scorePastChange } from "./backtest/score.js";
export { Diff } from "./change/diff.js";
export { GUIDELINE_FILES, isGuidelineFile } from "./change/guideline-files.js";
export { DemurError } from "./errors.js";
export { estimate } from "./estimate.js";
export { diffLineage } from "./following/diff-lineage.js";
export type { Lineage, Whereabouts } from "./following/lineage.js";
export { locate } from "./following/locate.js";
export { markLineage } from "./following/mark-lineage.js";
export {
  type CommitState,
  type Exemption,
  excuseOf,
  liftsByOtherRules,
  type Mishap,
  objectionToDismissal,
  passesClosed,
  passesGate,
  precedenceOf,
  pusherOf,
  rulingOn,
  type Sibling,
  sameName,
  settingsUnder,
  skipOf,
  standingOf,
  waiverHolds,
} from "./gate.js";
export { standsFor, withDismissal } from "./inheritance/dismissals.js";
export { startFromPull } from "./inheritance/from-pull.js";
export {
  basisOf,
  type FormerTip,
  type FormerTips,
  hasPassed,
  predecessorsAmong,
  type Remembered,
  type Work,
  withBudgetFor,
} from "./inheritance/remembered.js";
export { joinRuns } from "./joining/join-runs.js";
export { estimateLearning, type Learning, type LearningEstimate, type LearnRequest, learn } from "./learn.js";
export type { ExplainedDismissal, Unsent } from "./learning/dismissals.js";
export type { DroppedRule } from "./learning/rules.js";
export { type LearntRule, RULES_FILE, withRules } from "./learning/rules-file.js";
export { LOCAL_SUBJECT } from "./memory.js";
export type {
  ClosedIssue,
  Message,
  Model,
  ModelChoice,
  ModelReply,
  ModelRequest,
  Models,
  Ports,
  Price,
  Progress,
  Repository,
  StepDown,
  Usage,
} from "./ports.js";
export { dismissalAdvice, renderAnswer } from "./reports/answer.js";
export { toCodeQuality } from "./reports/code-quality.js";
export { renderComment } from "./reports/comment.js";
export { renderEstimate, toEstimateReport } from "./reports/estimate.js";
export { type Report, roundUsd, toReport } from "./reports/json.js";
export { renderMarkdown } from "./reports/markdown.js";
export type { Links } from "./reports/markdown-finding.js";
export { codeBlock, codeSpan } from "./reports/markdown-text.js";
export { withNotices } from "./reports/notices.js";
export { plainText } from "./reports/plain-text.js";
export { toSarif } from "./reports/sarif.js";
export { renderText } from "./reports/text.js";
export { ON_ANY_HOST, type Venue } from "./reports/venue.js";
export { formatUsd, headline, shortSha, unreadWarning } from "./reports/wording.js";
export type { HostNotice, Predecessor, ReviewRequest } from "./request.js";
export { type Coverage, type Estimate, type Finding, isOpen, mayBeFixed, type Review, type Verdict } from "./result.js";
export { review } from "./review.js";
export { EnvVeil } from "./secrets/env-veil.js";
export { createMasker, type Masker } from "./secrets/masker.js";
export type { SettingOrigin } from "./settings/origins.js";
export { type Overrides, overridesFrom } from "./settings/overrides.js";
export { type ParsedSettings, parseSettings, type SettingsProblem, sharedChoices } from "./settings/parse.js";
export {
  type ModelSettings,
  type ProviderSettings,
  SETTINGS_FILE,
  type Settings,
  type SharedSettings,
} from "./settings/schema.js";
export { looksLikeKey } from "./settings/values.js";
export { toStatsReport } from "./stats/json.js";
export { renderStats } from "./stats/page.js";
export { type PullSummary, recordOf, type SurveyedPull } from "./stats/record.js";
export { type Stats, type Survey, statsOf } from "./stats/tally.js";
export { gapsOf, shortfallOf } from "./stats/wording.js";
export { count, shortened } from "./wording.js";
