// Whether learnt rules silence the findings that were dismissed, and no others. README.md has the method.
import { DemurError, type Finding, formatUsd } from "@demur/engine";
import { readOptions } from "../quality/options.js";
import { connect, type ReviewerUnderTest, setupOf } from "../quality/reviewer.js";
import { readLessons } from "./cases.js";
import { type LoopResult, type OpenFindings, playLoop } from "./loop.js";

function print({ dismissals, learning, rulesFile, taught }: LoopResult & { kind: "played" }, verbose: boolean): void {
  const { rules, dropped, spend } = learning;
  console.log(`${dismissals} findings were dismissed, in ${taught.length} cases.`);
  console.log(
    `${rules.length} rules in ${Buffer.byteLength(rulesFile)} bytes, ${dropped.length} dropped, for ${formatUsd(spend.runUsd)}.\n`,
  );

  const blocks = (findings: Finding[]): boolean => findings.some(({ blocking }) => blocking);
  const row = (what: string, part: "similar" | "defect", holds: (reviewed: OpenFindings) => boolean): void => {
    const [before, after] = (["before", "after"] as const).map(
      (when) => taught.filter((each) => holds(each[part][when])).length,
    );
    console.log(`${what}: ${before} of ${taught.length} without the rules, ${after} with them`);
  };
  row("The finding returns on similar code", "similar", ({ marked }) => marked.length > 0);
  row("Similar code is blocked, for anything", "similar", ({ marked, others }) => blocks([...marked, ...others]));
  row("The real defect blocks", "defect", ({ marked }) => blocks(marked));

  if (!verbose) return;
  console.log(`\n${rulesFile}`);
  for (const each of taught) {
    for (const part of ["similar", "defect"] as const) {
      console.log(`${each.lesson.name}, ${part}: ${each.lesson[part].about}`);
      const { marked, others } = each[part].after;
      for (const finding of [...marked, ...others]) {
        console.log(`  ${marked.includes(finding) ? "there" : "elsewhere"}: ${finding.severity} ${finding.message}`);
      }
    }
  }
}

try {
  const options = readOptions(process.argv.slice(2), process.env);
  const connected = await connect(options);
  const reviewers: ReviewerUnderTest[] = [];
  const result = await playLoop(readLessons(), () => {
    const reviewer = connected();
    reviewers.push(reviewer);
    return reviewer;
  });
  console.log(`${setupOf(options)}\n`);
  if (result.kind === "played") {
    print(result, options.verbose);
  } else {
    const awaited = reviewers.flatMap(({ unanswered = [] }) => [...unanswered]);
    console.log([`Stopped at ${result.step}:`, ...(awaited.length > 0 ? awaited : result.failures)].join("\n"));
    process.exitCode = 1;
  }
} catch (error) {
  if (!(error instanceof DemurError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
