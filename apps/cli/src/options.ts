import { type Command, InvalidArgumentError, Option } from "commander";

const DAY_MS = 86_400_000;

export const kilobytes = amount("Give a number of kilobytes, such as 64.");
export const dollars = amount("Give US dollars, such as 2.50.");

export function withReview(command: Command): Command {
  return command
    .option("--full", "review everything, whatever was reviewed before")
    .option("--fixed-in <path>", "recheck the open findings, as this file holds a fix; may be repeated", collect)
    .option("--dry-run", "show the plan and its cost, and call no model")
    .addOption(formatOption("text", "markdown", "json", "sarif", "codequality"));
}

export function withState(command: Command): Command {
  return command
    .option("--state <file>", "keep findings and spend in this file between runs", nonEmpty)
    .addOption(new Option("--remember", "keep them inside .git, for each branch").conflicts("state"));
}

export function withBranch(command: Command): Command {
  const option = new Option("--branch <name>", "use what --remember keeps for this branch");
  return command.addOption(option.argParser(nonEmpty).conflicts("state"));
}

export function withWindow(command: Command): Command {
  const since = new Option("--since <date>", "take the pull requests active since 2026-03-01, or in the last 7d");
  return command
    .addOption(since.argParser(moment).default(moment("30d"), "30d"))
    .option("--limit <n>", "take only the latest n of them", positive);
}

export function formatOption(...formats: string[]): Option {
  return new Option("--format <format>", "what to print").choices(formats).default("text");
}

/** An unset variable in a script must not quietly turn the option off. */
export function nonEmpty(value: string): string {
  if (value === "") throw new InvalidArgumentError("It must not be empty.");
  return value;
}

export function positive(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1 up, such as 20.");
  return Number(value);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

/** A day begins at midnight in UTC, as the weeks of a report do. */
function moment(value: string): Date {
  const days = /^(\d{1,4})d$/.exec(value)?.[1];
  const day = days ? new Date(Date.now() - Number(days) * DAY_MS).toISOString().slice(0, 10) : value;
  const date = new Date(day);
  // The 30th of February is parsed, as a day in March.
  if (
    Number.isNaN(date.getTime()) ||
    !/^\d{4}-\d\d-\d\d(T|$)/.test(day) ||
    !new Date(day.slice(0, 10)).toISOString().startsWith(day.slice(0, 10))
  ) {
    throw new InvalidArgumentError("Give a date such as 2026-03-01, or a number of days such as 7d.");
  }
  return date;
}

function amount(advice: string): (value: string) => number {
  return (value) => {
    if (!/^\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError(advice);
    return Number(value);
  };
}
