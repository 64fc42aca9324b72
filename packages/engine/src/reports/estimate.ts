import type { Estimate } from "../result.js";
import { count } from "../wording.js";
import { roundUsd } from "./json.js";
import { codeSpan, prose } from "./markdown-text.js";
import { plainText } from "./plain-text.js";
import { sarifLog } from "./sarif.js";
import { byReason, formatUsd, scopePhrase, somePaths } from "./wording.js";

/** A dry run's plan and cost, for people. */
export function renderEstimate(estimate: Estimate, format: "text" | "markdown"): string {
  const markdown = format === "markdown";
  const name = markdown ? codeSpan : plainText;
  const words = markdown ? (text: string): string => prose(text, { length: 2000 }) : plainText;
  const list = (lines: string[]): string => lines.map((line) => `${markdown ? "-" : "•"} ${line}`).join("\n");
  const { scope, passes, skipped, spentUsd, capUsd, notices } = estimate;
  const blocks = [
    `${markdown ? "**Dry run**" : "Dry run"} · ${scopePhrase(scope)} · ${summaryOf(estimate)}`,
    list(
      passes.map(
        (pass) =>
          `${words(pass.name)} on ${name(pass.model)}, ${count(pass.inputTokens, "token")}, ` +
          `about ${formatUsd(pass.likelyUsd)}: ${somePaths(pass.paths, 8, name)}`,
      ),
    ),
    list(byReason(skipped).map(([reason, paths]) => `Skipped: ${somePaths(paths, 8, name)} · ${words(reason)}`)),
    list(notices.map(words)),
    `Spent so far: ${formatUsd(spentUsd)}${capUsd === undefined ? "" : ` of ${formatUsd(capUsd)}`}. ` +
      "Retries, retrieval rounds and verification come on top. No model was called.",
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** A dry run's plan and cost, for programs. It has no verdict, so that nothing can take it for a review. */
export function toEstimateReport(estimate: Estimate, options: { format: "json" | "sarif"; version: string }): object {
  const report = {
    version: 1,
    dry_run: true,
    scope: estimate.scope,
    passes: estimate.passes.map(({ name, model, paths, inputTokens, likelyUsd, worstUsd }) => ({
      name,
      model,
      paths,
      input_tokens: inputTokens,
      likely_usd: roundUsd(likelyUsd),
      worst_usd: roundUsd(worstUsd),
    })),
    skipped: estimate.skipped,
    likely_usd: roundUsd(estimate.likelyUsd),
    worst_usd: roundUsd(estimate.worstUsd),
    spent_usd: roundUsd(estimate.spentUsd),
    cap_usd: estimate.capUsd ?? null,
    summary: summaryOf(estimate),
    notices: estimate.notices,
  };
  if (options.format === "json") return report;
  const notices = [`Dry run: ${report.summary}`, ...estimate.notices];
  return sarifLog({ version: options.version, rules: [], results: [], successful: false, notices, properties: report });
}

function summaryOf({ passes, likelyUsd, worstUsd }: Estimate): string {
  const cost = `about ${formatUsd(likelyUsd)}, or ${formatUsd(worstUsd)} with the longest replies`;
  return passes.length > 0 ? `${count(passes.length, "pass", "passes")} for ${cost}` : `no passes, ${formatUsd(0)}`;
}
