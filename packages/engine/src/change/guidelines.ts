import { foldersOf, pathMatcher } from "@demur/scope";
import type { Settings } from "../settings/schema.js";

export const GUIDELINE_FILES: readonly string[] = ["REVIEW.md", "AGENTS.md", "CLAUDE.md"];

export interface Guideline {
  source: string;
  /** The files that it is for, in words. */
  covers: string;
  text: string;
}

export interface Guidelines {
  all: Guideline[];
  applyingTo(paths: readonly string[]): Guideline[];
}

export async function readGuidelines(
  read: (paths: readonly string[]) => Promise<Map<string, string>>,
  paths: readonly string[],
  settings: Settings,
): Promise<Guidelines> {
  const texts = paths.length > 0 ? await read(candidatesFor(paths)) : new Map<string, string>();
  const files = new Map<string, Guideline>();
  for (const [source, text] of texts) {
    const folder = foldersOf(source).at(-1);
    // CLAUDE.md is often a link to AGENTS.md, and a link reads as its target's name.
    if (text.trim() === "" || GUIDELINE_FILES.includes(text.trim())) continue;
    files.set(source, { source, covers: folder ? `files under ${folder}` : "all files", text: text.trim() });
  }
  const entries = settings.paths.map(({ match, instructions }) => ({
    matches: pathMatcher(match),
    guideline: { source: "[[paths]] in the settings", covers: match.join(", "), text: instructions.trim() },
  }));

  return {
    all: [...files.values(), ...entries.map(({ guideline }) => guideline)],
    applyingTo(some: readonly string[]): Guideline[] {
      const applying = [
        ...candidatesFor(some).flatMap((path) => files.get(path) ?? []),
        ...entries.filter(({ matches }) => some.some(matches)).map(({ guideline }) => guideline),
      ];
      return [...new Map(applying.map((each) => [`${each.covers}\n${each.text}`, each])).values()];
    },
  };
}

/** Shares `maxBytes` evenly, so that one long file cannot crowd out a short rule. Names the sources it cut. */
export function fitGuidelines(guidelines: Guideline[], maxBytes: number): { kept: Guideline[]; cut: string[] } {
  const sizeOf = ({ text }: Guideline): number => Buffer.byteLength(text);
  const shares = new Map<Guideline, number>();
  let left = maxBytes;
  for (const [index, guideline] of guidelines.toSorted((a, b) => sizeOf(a) - sizeOf(b)).entries()) {
    const share = Math.min(sizeOf(guideline), Math.floor(left / (guidelines.length - index)));
    shares.set(guideline, share);
    left -= share;
  }
  return {
    kept: guidelines.map((each) => ({ ...each, text: Buffer.from(each.text).toString("utf8", 0, shares.get(each)) })),
    cut: guidelines.filter((each) => shares.get(each) !== sizeOf(each)).map(({ source }) => source),
  };
}

function candidatesFor(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap(foldersOf))].flatMap((folder) => GUIDELINE_FILES.map((name) => folder + name));
}
