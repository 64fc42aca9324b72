import { basename, dirname } from "node:path/posix";
import type { SourceText } from "@demur/fingerprint";
import { enclosing } from "@demur/outline";
import type { Answer, Excerpt } from "@demur/retrieval";
import { GUTTER_BYTES } from "../rows.js";
import type { Lead } from "./leads.js";
import { isConstant, isDistinctive } from "./mentions.js";

export interface AnsweredLead {
  lead: Lead;
  answer: Answer;
}

interface Offer {
  answer: Answer;
  excerpt: Excerpt;
  /** Its worth against its size. */
  merit: number;
}

export type FileAt = (path: string) => SourceText | undefined;

/** For the reader's attention. It keeps many crumbs from beating one telling function. */
const OVERHEAD_BYTES = 400;
/** With this many uses in all, each says half as much. Most uses of a plain word are of something else. */
const COMMON_USES = { distinctive: 25, plain: 5 };
/** Rust keeps its tests in the file that they test. */
const TEST_MODULE = /^tests?\./;
const CALLERS_WIDENED = 2;
const MODEST_CALLER_LINES = 60;
const LINES_AROUND_CALL = 12;

/** The excerpts of an answer that could be attached, each with its merit. */
export function offersOf(found: AnsweredLead, isSeen: (excerpt: Excerpt) => boolean, fileAt: FileAt): Offer[] {
  return found.lead.kind === "symbol" ? definitionOffers(found, fileAt) : useOffers(found, isSeen, fileAt);
}

/** As it will stand in the prompt. */
export function bytesOf({ path, within = "", text, start, end }: Excerpt): number {
  return Buffer.byteLength(path + within + text) + GUTTER_BYTES * (end - start + 2);
}

/** By the root of the size, since a function ten times as long tells more, but not ten times as much. */
function meritOf(excerpt: Excerpt, worth: number): number {
  return worth / Math.sqrt(bytesOf(excerpt) + OVERHEAD_BYTES);
}

function definitionOffers({ lead, answer }: AnsweredLead, fileAt: FileAt): Offer[] {
  const namesakes = new Set(answer.excerpts.map(({ within }) => within)).size + answer.more;
  const [best] = answer.excerpts
    .map((excerpt) => ({ excerpt, odds: oddsOf(excerpt, lead, namesakes, fileAt(lead.path)) }))
    .sort((a, b) => b.odds - a.odds);
  return best ? [{ answer, excerpt: best.excerpt, merit: meritOf(best.excerpt, lead.weight * best.odds) }] : [];
}

/** Lookup is textual. This guesses how likely a definition is to be the one that the changed file means. */
function oddsOf({ path, within }: Excerpt, lead: Lead, namesakes: number, asking: SourceText | undefined): number {
  const { word, qualifier = "", isMember } = lead;
  const owner = within?.split(".").at(-1);
  const isHere = path === lead.path;
  const names = [owner, stemOf(path), basename(dirname(path))].map((name) => name?.toLowerCase());
  if (names.includes(qualifier.toLowerCase())) return 1;
  if (isHere && /^(?:this|self|Self)$/.test(qualifier)) return 1;

  const words = asking ? wordsOf(asking) : new Set<string>();
  const unsure = (isDistinctive(word) ? 1 : 0.6) / Math.sqrt(namesakes);
  // Far more members belong to the standard library than to a type that the file never names.
  if (isMember) return isHere ? 0.85 : unsure * (words.has(owner ?? stemOf(path)) ? 0.8 : 0.25);
  if (isHere) return owner === undefined || lead.isCall ? 1 : 0;
  // A bare name is no member of something in another file, except for an enum's constant or an inherited method.
  if (owner !== undefined) return isConstant(word) || (lead.isCall && isDistinctive(word)) ? unsure * 0.8 : 0;
  // An included header is no sign, or every prototype would beat its body.
  if (words.has(stemOf(path)) && (lead.isCall || stemOf(path) !== word) && !/\.h\w*$/.test(path)) return 0.9;
  return lead.isCall || isDistinctive(word) || /^[A-Z]/.test(word) ? unsure * 0.85 : 0;
}

function useOffers({ lead, answer }: AnsweredLead, isSeen: (excerpt: Excerpt) => boolean, fileAt: FileAt): Offer[] {
  const uses = answer.excerpts.filter(
    ({ path, within = "" }) => (!lead.isPrivate || path === lead.path) && !TEST_MODULE.test(within),
  );
  const common = isDistinctive(lead.word) || lead.kind === "string" ? COMMON_USES.distinctive : COMMON_USES.plain;
  const rarity = 1 / (1 + (uses.length + (lead.isPrivate ? 0 : answer.more)) / common);
  return uses
    .filter((excerpt) => !isSeen(excerpt))
    .flatMap((excerpt, rank) => {
      // Any one caller of an altered signature may be the one that was forgotten.
      const share = lead.isAltered ? Math.sqrt(rarity) / (1 + rank / 8) : rarity / (1 + rank / 2);
      const narrow = { answer, excerpt, merit: meritOf(excerpt, lead.weight * share) };
      const wide = lead.isEdited && rank < CALLERS_WIDENED ? widened(excerpt, fileAt(excerpt.path)) : undefined;
      // Of equals the first is taken, so the few lines are for when the wider excerpt has no room.
      return wide ? [{ ...narrow, excerpt: wide }, narrow] : [narrow];
    });
}

/** What a caller sets up before the call, and does with its result, seldom lies within three lines. */
function widened(excerpt: Excerpt, file: SourceText | undefined): Excerpt | undefined {
  const functions = file?.definitions.filter(({ kind }) => kind === "function") ?? [];
  const caller = enclosing(functions, excerpt.line);
  if (!file || !caller) return undefined;
  const reach = caller.end - caller.line < MODEST_CALLER_LINES ? MODEST_CALLER_LINES : LINES_AROUND_CALL;
  const start = Math.min(excerpt.start, Math.max(caller.line, excerpt.line - reach));
  const end = Math.max(excerpt.end, Math.min(caller.end, excerpt.line + reach));
  return { ...excerpt, start, end, text: file.slice({ start, end }).join("\n") };
}

const wordsByFile = new WeakMap<SourceText, Set<string>>();

/** With and without hyphens, which join the words of a file's name in an import. */
function wordsOf(file: SourceText): Set<string> {
  const words = wordsByFile.get(file) ?? new Set([...file.text.split(/\W+/), ...file.text.split(/[^\w-]+/)]);
  wordsByFile.set(file, words);
  return words;
}

function stemOf(path: string): string {
  return basename(path).split(".")[0] ?? "";
}
