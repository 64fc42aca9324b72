import { randomUUID } from "node:crypto";
import { type AnnotationProperties, error, info, notice, setSecret, warning } from "@actions/core";
import { plainText } from "@demur/engine";

const ANNOTATORS = { error, warning, notice };

export type Level = keyof typeof ANNOTATORS;

/** The job's log. The runner obeys commands that it finds there, so all text goes through this. */
export interface Log {
  /** Keeps secrets out of the log, this step's and later ones'. */
  hide(secrets: readonly string[]): void;
  /** The text without secrets, terminal escapes or workflow commands. */
  clean(text: string): string;
  line(text: string): void;
  /** Several lines, as they are laid out. They must be free of terminal escapes. */
  block(text: string): void;
  annotate(level: Level, message: string, place?: AnnotationProperties): void;
}

const MAX_ANNOTATION = 4000;

export function createLog(): Log {
  const hidden = new Set<string>();
  // The old form of a command is recognised anywhere in a line.
  const defuse = (text: string): string =>
    [...hidden].reduce((rest, secret) => rest.replaceAll(secret, "***"), text).replaceAll("##[", "## [");
  const clean = (text: string): string => defuse(defuse(text).split("\n").map(plainText).join("\n"));
  return {
    hide(secrets: readonly string[]): void {
      for (const secret of secrets.filter(Boolean)) {
        setSecret(secret);
        hidden.add(secret);
      }
    },
    clean,
    line: (text) => info(`demur: ${clean(text).replaceAll("\n", " ")}`),
    block(text: string): void {
      const resume = randomUUID();
      info(`::stop-commands::${resume}\n${defuse(text).trimEnd()}\n::${resume}::`);
    },
    annotate: (level, message, place) =>
      ANNOTATORS[level](clean(message).slice(0, MAX_ANNOTATION), place && { ...place, file: clean(place.file ?? "") }),
  };
}
