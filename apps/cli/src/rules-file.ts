import { access, constants, lstat, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { DemurError, decodeText, type LearntRule, RULES_FILE, withRules } from "@demur/engine";
import { replaceThroughDraft } from "./draft-file.js";
import { reasonOf } from "./output/failure.js";
import { within } from "./paths.js";

interface RulesFile {
  path: string;
  text: string;
  encode: (text: string) => Buffer;
  mode?: number;
}

const utf8 = (text: string): Buffer => Buffer.from(text);
const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text}`, "utf16le");
/** The forms that `decodeText` reads. */
const ENCODINGS: RulesFile["encode"][] = [utf8, (text) => utf8(`\ufeff${text}`), utf16, (text) => utf16(text).swap16()];

/** The root's REVIEW.md, which need not exist. Fails if rules could not be added to it without harm. */
export async function openRulesFile(root: string): Promise<RulesFile> {
  const name = join(root, RULES_FILE);
  if (!(await lstat(name).catch(() => undefined))) return { path: name, text: "", encode: utf8 };
  const path = await realpath(name).catch(() => "");
  // A checked-out branch may be someone else's, and must not choose which of this machine's files is written.
  if (!/^(?!\.git\/).*\.md$/i.test((path && within(await realpath(root), path)) ?? "")) {
    throw unwritable("it is a link, and leads to no Markdown file of this repository", "Replace it with a file");
  }
  const [bytes, { mode }] = await Promise.all([readFile(path), stat(path), access(path, constants.W_OK)]).catch(
    failToWrite,
  );
  const text = decodeText(bytes);
  const encode = ENCODINGS.find((each) => each(text).equals(bytes));
  if (!encode || text.includes("\0")) throw unwritable("its encoding is not known", "Save it as UTF-8");
  return { path, text, encode, mode };
}

export async function addToRulesFile(root: string, rules: readonly LearntRule[]): Promise<void> {
  const { path, text, encode, mode } = await openRulesFile(root);
  await replaceThroughDraft(path, encode(withRules(text, rules)), { mode }).catch(failToWrite);
}

function failToWrite(error: unknown): never {
  throw unwritable(reasonOf(error), "Make it a file that you can write to");
}

function unwritable(why: string, remedy: string): DemurError {
  return new DemurError(
    `No rule can be added to ${RULES_FILE} (${why}), so it was left alone.\n${remedy}, or leave out --write and copy the rules by hand.`,
  );
}
