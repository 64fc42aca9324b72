import { createMasker, DemurError, estimateLearning, learn, shortfallOf } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { explainedDismissals, type WindowFlags } from "../hosted/survey.js";
import { presentLearning, presentLearningPlan } from "../output/learn.js";
import { maskedTerminal } from "../output/masked-terminal.js";
import { withProgress } from "../output/progress.js";
import { withRepository } from "../repository.js";
import { addToRulesFile, openRulesFile } from "../rules-file.js";
import type { Session } from "../session.js";
import { guidelineTree } from "../settings/guidelines.js";
import type { SettingsFlags } from "../settings/load.js";
import { loadReviewer } from "../settings/reviewer.js";

interface LearnFlags extends SettingsFlags, WindowFlags {
  write?: boolean;
  dryRun?: boolean;
  format: "text" | "json";
}

export function learnCommand(_operand: undefined, flags: LearnFlags, session: Session): Promise<number> {
  return withRepository(session, async (repository) => {
    const { root } = repository;
    const { models, ...reviewer } = await loadReviewer(root, flags, session);
    const terminal = maskedTerminal(session.terminal, createMasker(reviewer.secrets ?? []));
    const base = await repository.commitOf("HEAD");
    if (!base) throw new DemurError("Nothing is checked out here.\nCheck out the default branch, and run this again.");
    // A file that cannot take the rules should show before they are paid for.
    if (flags.write) await openRulesFile(root);

    const clone = { settings: reviewer.settings, originUrl: await repository.originUrl() };
    const { dismissals, survey } = await explainedDismissals(flags, clone, session);
    const request = { ...reviewer, base, dismissals };
    const ports = {
      ...{ repository, models, signal: session.signal },
      guidelineTree: (wanted: readonly string[]) => guidelineTree(repository, wanted),
    };
    const found = { ...flags, survey, dismissals: dismissals.length };
    if (flags.dryRun) {
      presentLearningPlan(await estimateLearning(request, ports), found, terminal);
      return EXIT.passed;
    }

    const learning = await withProgress(
      terminal,
      (onProgress) => learn(request, { ...ports, onProgress }),
      "reading the guidelines",
    );
    let written = false;
    try {
      if (flags.write && learning.rules.length > 0) {
        await addToRulesFile(root, learning.rules);
        written = true;
      }
    } finally {
      // The rules were paid for, so they are shown even when they could not be written.
      presentLearning(learning, { ...found, written }, terminal);
    }
    return learning.unread.length > 0 || shortfallOf(survey) ? EXIT.failed : EXIT.passed;
  });
}
