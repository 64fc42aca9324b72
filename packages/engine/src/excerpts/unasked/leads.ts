import type { SourceText } from "@demur/fingerprint";
import type { Patch } from "@demur/scope";
import type { Row } from "../rows.js";
import { type Edited, editedDefinitions } from "./edited.js";
import { isConstant, isDistinctive, keysIn, type Mention, mentionsIn } from "./mentions.js";

/** Something that a reviewer of the change would look up. */
export interface Lead extends Partial<Pick<Mention, "isMember" | "isCall"> & Edited> {
  kind: "symbol" | "callers" | "string";
  word: string;
  /** The changed file that gave the lead. */
  path: string;
  weight: number;
  /** The change edits or removes its definition. */
  isEdited?: boolean;
}

type Interest = Pick<Lead, "kind" | "qualifier" | "weight">;

/** How likely each kind of code is to decide a finding, relative to the others. */
const WEIGHT = {
  callersOfAltered: 12,
  /** The definition of what a changed line calls. */
  callee: 7,
  callersOfEdited: 6,
  /** Who else reads or writes a field, a global or a key that a changed line touches. */
  usesOfState: 4.5,
  /** The definition of a constant, type or field. */
  value: 3.5,
  /** The definition of what an unchanged line right beside the change calls. It falls with the distance. */
  nearbyCallee: 3.5,
  /** What a callee calls in turn, within the changed file. An argument is often only passed on. */
  secondCallee: 3,
  /** Whether anything still makes a call that was removed, and how others make one that was added. */
  otherCalls: 2,
  /** The definition of what is most likely a local variable, but may be imported or global. */
  bareName: 2,
} as const;

/** A name on both sides of the diff was there before, so it is less likely to be what went wrong. */
const OLD_USE_SHARE = 0.7;
const HALVING_LINES = 10;

/** What to look up for the rows of one file that a pass is shown. A name may come more than once. */
export function leadsOf(patch: Patch, rows: readonly Row[], file: SourceText | undefined): Lead[] {
  const { path } = patch;
  const mentions = mentionsIn(path, rows, file);
  const wordsOn = (sign: Row["sign"]): Set<string> =>
    new Set(mentions.flatMap(({ row, word }) => (row.sign === sign ? [word] : [])));
  const [added, removed] = [wordsOn("+"), wordsOn("-")];
  const fileLevel = new Set(file?.definitions.flatMap(({ name, parents }) => (parents.length === 0 ? [name] : [])));
  const distances = distancesToChange(rows);

  const named = mentions.flatMap((mention): Lead[] => {
    const { word, row, isMember, isCall, isAssigned, receiver } = mention;
    const lead = { word, path, isMember, isCall };
    if (row.sign === " ") {
      const weight = WEIGHT.nearbyCallee / (1 + (distances.get(row) ?? 0) / HALVING_LINES);
      return isCall ? [{ ...lead, kind: "symbol", qualifier: receiver, weight }] : [];
    }
    const share = added.has(word) && removed.has(word) && !isAssigned ? OLD_USE_SHARE : 1;
    return interestsIn(mention, fileLevel.has(word)).map((each) => ({ ...lead, ...each, weight: each.weight * share }));
  });
  const edited = editedDefinitions(patch, rows, file).map((each): Lead => {
    const weight = each.isAltered ? WEIGHT.callersOfAltered : WEIGHT.callersOfEdited;
    return { ...each, kind: "callers", path, weight, isEdited: true };
  });
  const keys = keysIn(rows).map((word): Lead => ({ kind: "string", word, path, weight: WEIGHT.usesOfState }));
  const deeper = secondCallees(mentions, file).map(({ word, receiver, isCall }): Lead => {
    return { kind: "symbol", word, qualifier: receiver, path, weight: WEIGHT.secondCallee, isCall };
  });
  return [...edited, ...named, ...keys, ...deeper];
}

/** The calls to the file's own functions, in those of its functions that a changed line calls. */
function secondCallees(mentions: readonly Mention[], file: SourceText | undefined): Mention[] {
  if (!file) return [];
  const functions = new Map(file.definitions.flatMap((each) => (each.kind === "function" ? [[each.name, each]] : [])));
  const callees = new Set(
    mentions.flatMap(({ word, row, isCall }) => (row.sign !== " " && isCall && functions.get(word)) || []),
  );
  const rows = [...callees].flatMap(({ signatureEnd, end }) =>
    file
      .slice({ start: signatureEnd + 1, end })
      .map((text, index): Row => ({ sign: " ", line: signatureEnd + 1 + index, text })),
  );
  return mentionsIn(file.path, rows, file).filter(({ word, isCall }) => isCall && functions.has(word));
}

export function requestOf({ kind, qualifier, word }: Lead): string {
  return `${kind}:${qualifier ? `${qualifier}.` : ""}${word}`;
}

function interestsIn({ word, receiver, isMember, isCall }: Mention, isFileLevel: boolean): Interest[] {
  const definition = (weight: number): Interest => ({ kind: "symbol", qualifier: receiver, weight });
  const uses = (weight: number): Interest[] => (isDistinctive(word) ? [{ kind: "callers", weight }] : []);
  if (isCall) return [definition(WEIGHT.callee), ...uses(WEIGHT.otherCalls)];
  if (!isMember && /^[A-Z][a-z]/.test(word)) return [definition(WEIGHT.value)];
  if (isMember || isFileLevel || isConstant(word)) return [definition(WEIGHT.value), ...uses(WEIGHT.usesOfState)];
  return [definition(WEIGHT.bareName)];
}

function distancesToChange(rows: readonly Row[]): Map<Row, number> {
  const distances = new Map<Row, number>();
  for (const sweep of [rows, rows.toReversed()]) {
    let changedLine = Number.POSITIVE_INFINITY;
    for (const row of sweep) {
      if (row.sign !== " ") changedLine = row.line;
      distances.set(row, Math.min(distances.get(row) ?? Number.POSITIVE_INFINITY, Math.abs(row.line - changedLine)));
    }
  }
  return distances;
}
