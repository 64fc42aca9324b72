import { resolve } from "node:path";
import { Argument, Command, CommanderError, Option } from "commander";
import { version } from "../package.json";
import { EXIT } from "./exit-codes.js";
import { EXAMPLES } from "./help.js";
import {
  collect,
  dollars,
  formatOption,
  kilobytes,
  nonEmpty,
  positive,
  withBranch,
  withReview,
  withState,
  withWindow,
} from "./options.js";
import type { Session } from "./session.js";

type Runtime = Omit<Session, "directory">;
/** Makes a commander action of a command that is loaded only when it runs. */
type Act = <Operand, Flags>(
  load: () => Promise<(operand: Operand, flags: Flags, session: Session, rest: string[]) => Promise<number>>,
) => (this: Command) => Promise<void>;

/** Parses the arguments, runs the command that they name, and gives its exit code. */
export async function runProgram(args: readonly string[], host: Runtime): Promise<number> {
  let exitCode: number = EXIT.failed;
  const program = new Command("demur")
    .description("Has a language model read a change, and fails while a blocking finding is open.")
    .version(version)
    .option("-C <dir>", "work in this directory", (next: string, last?: string) => resolve(last ?? ".", next))
    .option("--config <file>", "read settings from this file instead of .demur.toml", nonEmpty)
    .option("--model <provider/name>", "use this model instead of models.deep (env: DEMUR_MODEL)")
    .option("--input-price <usd>", "that model's price per million prompt tokens, if it is not known", dollars)
    .option("--output-price <usd>", "and per million reply tokens", dollars)
    .option("--profile <name>", "quick, standard or deep (env: DEMUR_PROFILE)")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: host.terminal.print, writeErr: (text) => host.terminal.tell(text.trimEnd()) })
    .showHelpAfterError("Add --help for usage and examples.")
    .exitOverride();

  addCommands(
    program,
    (load) =>
      async function (this: Command): Promise<void> {
        const run = await load();
        const session = { ...host, directory: resolve(program.opts().C ?? ".") };
        exitCode = await run(this.processedArgs[0], this.optsWithGlobals<never>(), session, this.args.slice(1));
      },
  );
  for (const command of [program, ...program.commands]) command.addHelpText("after", EXAMPLES[command.name()] ?? "");

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.failed;
    return reportFailure(error, host);
  }
}

export async function reportFailure(error: unknown, { terminal, signal, env }: Runtime): Promise<number> {
  // Cancelling makes whatever was running fail, each in its own words.
  terminal.tell(
    signal.aborted ? "demur: cancelled" : (await import("./output/failure.js")).describeFailure(error, env),
  );
  return EXIT.failed;
}

function addCommands(program: Command, act: Act): void {
  withState(withReview(program.command("review")))
    .summary("review this branch, or a range of commits")
    .description("Reviews your own commits on this branch, with uncommitted and new files.")
    .argument("[range]", "A..B: review what B has added since it left A instead")
    .option("--staged", "take the index instead of the working copy")
    .option("--uncommitted", "take uncommitted changes in, even with saved state or a range")
    .addOption(
      new Option("--only <pattern>", "review only the files that match, as in .gitignore; may be repeated")
        .argParser(collect)
        // State would record the other files as reviewed.
        .conflicts(["state", "remember", "fromPr"]),
    )
    .option("--from-pr <number>", "start remembered state from this pull or merge request's review", nonEmpty)
    .action(act(async () => (await import("./commands/review.js")).reviewCommand));

  withReview(program.command("pr"))
    .summary("review a pull request on GitHub, Gitea or Forgejo")
    .description("Reviews a pull request with the settings of its base branch. Writes nothing without --publish.")
    .argument("<pull>", "the number of a pull request of origin, or its URL")
    .option("--publish", "post the review on the pull request")
    .option("--status", "with --publish, also set the commit status named demur")
    .action(act(async () => (await import("./commands/pr.js")).prCommand));

  withReview(program.command("mr"))
    .summary("review a merge request on GitLab")
    .description("Reviews a merge request with the settings of its target branch. Writes nothing without --publish.")
    .argument("[merge-request]", "the number of a merge request of origin, or its URL; by default, the pipeline's")
    .option("--publish", "post the review on the merge request")
    .action(act(async () => (await import("./commands/pr.js")).mrCommand));

  withReview(program.command("hook"))
    .summary("review what git is about to push")
    .description("Reviews each branch that git or pre-commit names, and remembers it. Deletions and tags pass.")
    .addArgument(new Argument("<hook>", "the git hook that is running").choices(["pre-push"]))
    .argument("[arguments...]", "what git gave the hook")
    .action(act(async () => (await import("./commands/hook.js")).hookCommand));

  program
    .command("backtest")
    .summary("try these settings on this repository's past regressions")
    .description("Reviews commits that a later commit blames, and as many that nothing blames, each as it stood.")
    .argument("[range]", "the history to search, as for git log (default: all of HEAD's)")
    .option("--limit <n>", "regressions to review, at most", positive, 10)
    .addOption(
      new Option("--recent <n>", "replay the last n merged changes instead, to foretell blocks and cost")
        .argParser(positive)
        .conflicts("limit"),
    )
    .option("--budget <usd>", "for all the reviews together", dollars, 5)
    .option("--dry-run", "list the cases and their cost, and call no model")
    .addOption(formatOption("text", "json"))
    .action(act(async () => (await import("./commands/backtest.js")).backtestCommand));

  withWindow(program.command("stats"))
    .summary("show what demur has done for this repository")
    .description("Adds up the reviews on origin's latest pull requests. Calls no model and writes nothing.")
    .addOption(formatOption("text", "markdown", "json"))
    .action(act(async () => (await import("./commands/stats.js")).statsCommand));

  withWindow(program.command("learn"))
    .summary("draft rules for REVIEW.md from the team's dismissals")
    .description(
      "Has a model draft rules from the reasons with which writers dismissed findings on merged pull requests.",
    )
    .option("--write", "add the rules to REVIEW.md, for you to commit")
    .option("--dry-run", "show what would be sent and its cost, and call no model")
    .addOption(formatOption("text", "json"))
    .action(act(async () => (await import("./commands/learn.js")).learnCommand));

  program
    .command("context")
    .summary("show what retrieval would answer")
    .description("Looks names up as a model's request would be, whether or not retrieval is enabled. Needs no key.")
    .argument("<name...>", "file:PATH[#L10-L80], symbol:NAME, callers:NAME, string:TEXT, tests:NAME or tests:PATH")
    .option("--max-kb <kb>", "room for all the answers together (default: retrieval.max_kb)", kilobytes)
    .option("--rev <commit>", "look in this commit instead of the working copy", nonEmpty)
    .option("--near <path>", "rank as if this file had asked; may be repeated", collect)
    .addOption(formatOption("text", "markdown", "json"))
    .action(act(async () => (await import("./commands/context.js")).contextCommand));

  withBranch(withState(program.command("state")))
    .summary("show what earlier reviews found and spent")
    .description("Shows what a state file or a pull request remembers. By default, this branch's.")
    .argument("[source]", "a state file, or the number or URL of a pull or merge request")
    .addOption(formatOption("text", "json"))
    .action(act(async () => (await import("./commands/state.js")).stateCommand));

  withBranch(withState(program.command("dismiss")))
    .summary("stop a finding from counting")
    .description("Dismisses findings in a state file, by default this branch's. They stay silent on later runs.")
    .argument("<fingerprint...>", "as a review shows it; the first few digits are enough")
    .option("--reason <text>", "why, for later reviews and their readers", nonEmpty)
    .addOption(new Option("--undo", "open the findings again").conflicts("reason"))
    .action(act(async () => (await import("./commands/dismiss.js")).dismissCommand));

  program
    .command("init")
    .summary("write settings and a workflow")
    .description("Writes .demur.toml, and the workflow or GitLab job that runs demur. Never overwrites a file.")
    .option("--action <ref>", "what the workflow uses, as OWNER/demur@v1")
    .option("--gitlab", "write the GitLab job even if origin does not look like a GitLab")
    .option("--gitea", "write the workflow for Gitea or Forgejo even if origin does not look like one")
    .option("--source <url>", "what that job installs demur from, as git+https://HOST/PATH.git#v1", nonEmpty)
    .option("--hook", "write git's pre-push hook instead of the workflow")
    .option("--no-workflow", "write only the settings")
    .option("-y, --yes", "ask nothing, even on a terminal")
    .action(act(async () => (await import("./commands/init.js")).initCommand));

  program
    .command("trust")
    .summary("agree to the providers that this repository defines")
    .description("Shows where .demur.toml would send your code and keys, and asks whether you agree.")
    .argument("[pull]", "the number or URL of a pull or merge request: agree to its base branch's instead")
    .option("-y, --yes", "agree without being asked")
    .action(act(async () => (await import("./commands/trust.js")).trustCommand));

  program
    .command("doctor")
    .summary("check git, settings, keys and the model")
    .description("Checks git, the settings and the keys, sends each model one tiny request, and says what to mend.")
    .option("--dry-run", "call no model")
    .addOption(formatOption("text", "json"))
    .action(act(async () => (await import("./commands/doctor.js")).doctorCommand));
}
