import type { FileTree, TreeFile } from "@demur/retrieval";
import { foldersOf, type PathMatcher, pathMatcher } from "@demur/scope";
import type { Notice } from "../notices.js";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { shortened } from "../wording.js";
import {
  GUIDELINE_FILES,
  type GuidelineFile,
  guidelinePathsIn,
  isGuidelineFile,
  readGuidelineFiles,
} from "./guideline-files.js";
import { isPathInstructionsFile, readPathInstructions } from "./path-instructions.js";
import type { Change } from "./read-change.js";
import { namesOf } from "./whole-change.js";

export interface Guideline {
  source: string;
  /** The files that it is for, in words. */
  covers: string;
  text: string;
}

export interface Guidelines {
  /** As they are written. */
  all: Guideline[];
  notices: Notice[];
  /** As a pass is given them. */
  applyingTo(paths: readonly string[]): Guideline[];
}

type GuidelinePorts = Pick<Ports, "repository" | "guidelineTree">;

const MAX_UNFOLLOWED_NOTICES = 5;
const LONGEST_GLOBS = 300;
/** As in a learnt rule. A model cannot follow it, so its address would only take room in every prompt. */
const PULL_LINK = /\[([#!]\d+)\]\(https?:[^\s()]+\)/g;

/** The guidelines for `otherPaths` and every file of the change, in scope or not: a recheck may be about any of them. */
export async function readGuidelines(
  { base, settings, privatePaths }: Pick<ReviewRequest, "base" | "settings" | "privatePaths">,
  ports: GuidelinePorts,
  { whole, scoped }: Pick<Change, "whole" | "scoped">,
  otherPaths: readonly string[],
): Promise<Guidelines> {
  const concerned = [...whole.readable.keys(), ...scoped.readable.keys(), ...otherPaths];
  const folders = foldersAbove(concerned);
  const candidates = folders.flatMap(guidelinePathsIn);
  const tree = await treeOf(ports, base, candidates);
  const forPaths = (await tree.list()).filter(isPathInstructionsFile);
  const { byPath, unfollowed } = await readGuidelineFiles(tree, [...candidates, ...forPaths], {
    isIgnored: whole.isIgnored,
    privatePaths,
  });
  const byFolder = new Map(
    folders.map((folder) => {
      const covers = folder ? `files under ${folder}` : "all files";
      const files = guidelinePathsIn(folder).flatMap((path) => byPath.get(path) ?? []);
      return [folder, files.map(({ path, text }) => ({ source: path, covers, text: text.trim() }))];
    }),
  );
  const inSettings = settings.paths.map(({ match, instructions }) => ({
    matches: pathMatcher(match),
    guideline: { source: "[[paths]] in the settings", covers: match.join(", "), text: instructions.trim() },
  }));
  const scopedFiles = forPaths
    .flatMap((path) => scopedBy(byPath.get(path) ?? []))
    .filter(({ matches }) => concerned.some(matches));
  const entries = [...scopedFiles, ...inSettings];
  const inFiles = [...[...byFolder.values()].flat(), ...scopedFiles.map(({ guideline }) => guideline)];

  const notices = unfollowed
    .slice(0, MAX_UNFOLLOWED_NOTICES)
    .map((each): Notice => ({ kind: "guideline-unfollowed", ...each }));
  // A host can point out a change to a guideline file by its name, but not to what that leads to.
  const indirect = new Set(inFiles.map(({ source }) => source).filter((path) => !isGuidelineFile(path)));
  const changed = whole.patches.flatMap(namesOf).filter((path) => indirect.has(path));
  if (changed.length > 0 && !ports.guidelineTree) notices.push({ kind: "guideline-changed", paths: changed });
  const undecodable = new Set(inFiles.filter(({ text }) => text.includes("\ufffd")).map(({ source }) => source));
  if (undecodable.size > 0) notices.push({ kind: "undecodable", paths: [...undecodable] });

  return {
    all: [...inFiles, ...inSettings.map(({ guideline }) => guideline)],
    notices,
    applyingTo(paths: readonly string[]): Guideline[] {
      const applying = [
        ...foldersAbove(paths).flatMap((folder) => byFolder.get(folder) ?? []),
        ...entries.filter(({ matches }) => paths.some(matches)).map(({ guideline }) => guideline),
      ].flatMap((each) => (each.text === "" ? [] : { ...each, text: each.text.replace(PULL_LINK, "$1") }));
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

/** A file of instructions for some paths. What it imports is for the same paths. */
function scopedBy([file, ...imported]: readonly GuidelineFile[]): { matches: PathMatcher; guideline: Guideline }[] {
  const instructions = file && readPathInstructions(file.text);
  if (!instructions) return [];
  const covers = shortened(instructions.globs.join(", "), LONGEST_GLOBS);
  return [{ ...file, text: instructions.text }, ...imported].map(({ path, text }) => ({
    matches: instructions.matches,
    guideline: { source: path, covers, text: text.trim() },
  }));
}

function foldersAbove(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap(foldersOf))];
}

/** A host that can only read texts gets a tree of the guideline files alone, in which links and imports lead nowhere. */
async function treeOf(ports: GuidelinePorts, base: string, candidates: readonly string[]): Promise<FileTree> {
  const { repository, guidelineTree } = ports;
  const tree = candidates.length > 0 && (guidelineTree?.(candidates) ?? repository.tree?.(base));
  if (tree) return tree;
  const texts = candidates.length > 0 ? await repository.read(base, candidates) : new Map<string, string>();
  return {
    // CLAUDE.md is often a link to AGENTS.md, and a link reads as its target's name.
    list: async () => [...texts].filter(([, text]) => !GUIDELINE_FILES.includes(text.trim())).map(([path]) => path),
    linkTarget: async () => undefined,
    async *read(paths: readonly string[]): AsyncGenerator<TreeFile> {
      for (const path of paths) yield { path, bytes: Buffer.from(texts.get(path) ?? "") };
    },
  };
}
