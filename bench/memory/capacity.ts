import { createHash } from "node:crypto";
import type { LocalRepository } from "@demur/adapters/git";
import { fingerprint, hashLines, symbolFinder } from "@demur/fingerprint";
import { decodeMarker, fitMarker, MAX_BODY_BYTES, type Marker, type StoredFinding } from "@demur/marker";
import { linesOf } from "@demur/scope";
import { git } from "../git.js";

export interface Capacity {
  blockers: number;
  /** The repository ran out of files or sentences before the marker ran out of room. */
  exhausted: boolean;
  meanPathLength: number;
  meanMessageLength: number;
}

const PROSE_BYTES = 1_024;
const MOST_TRIED = 1_000;
const COMMITS_READ = 5_000;
const CITED_LINES = 3;

/** How many open blockers one marker holds, each in a file of its own and with a message of its own. */
export async function measureCapacity(repository: LocalRepository, head: string): Promise<Capacity> {
  const findings = await findingsIn(repository, head);
  let [fitting, tooMany] = [0, findings.length + 1];
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (holds(findings.slice(0, count), head)) fitting = count;
    else tooMany = count;
  }
  const held = findings.slice(0, fitting);
  const meanLength = (key: "path" | "message"): number =>
    held.reduce((sum, finding) => sum + finding[key].length, 0) / (held.length || 1);
  return {
    blockers: fitting,
    exhausted: fitting === findings.length,
    meanPathLength: meanLength("path"),
    meanMessageLength: meanLength("message"),
  };
}

function holds(findings: StoredFinding[], head: string): boolean {
  const marker: Marker = {
    ...{ subject: { repository: "example/shop", pull: 1234 }, head, baseRef: "main", owed: [], findings },
    ...{ base: digestOf("base"), mergeBase: digestOf("merge base"), settings: digestOf("settings").slice(0, 12) },
    spend: { totalUsd: 1.2345, passes: [{ name: "review", usd: 0.4321, inputTokens: 98_765, outputTokens: 9_876 }] },
  };
  const { text } = fitMarker(marker, { maxBytes: MAX_BODY_BYTES - PROSE_BYTES, blocking: ["blocker"] });
  const decoded = decodeMarker(text);
  return decoded.kind === "found" && decoded.marker.findings.length === findings.length;
}

async function findingsIn(repository: LocalRepository, head: string): Promise<StoredFinding[]> {
  const paths = scattered(git(repository.root, "ls-tree", "-r", "-z", "--name-only", head).split("\0").filter(Boolean));
  const texts = await repository.read(head, paths.slice(0, 2 * MOST_TRIED));
  const messages = scattered(sentencesIn(git(repository.root, "log", `-${COMMITS_READ}`, "--format=%s%n%n%b", head)));
  const files = [...texts].filter(([, text]) => linesOf(text).length >= CITED_LINES);

  return files.slice(0, Math.min(MOST_TRIED, messages.length)).map(([path, text], index) => {
    const lines = linesOf(text);
    const start = 1 + (Number.parseInt(digestOf(text).slice(0, 8), 16) % (lines.length - CITED_LINES + 1));
    const end = start + CITED_LINES - 1;
    const message = messages[index] ?? "";
    return {
      fingerprint: fingerprint({ path, symbol: symbolFinder(path, text)(start), message }),
      ...{ generation: 0, source: "model", severity: "blocker", state: "open", path, start, end, message },
      hashes: [hashLines(path, lines.slice(start - 1, end))],
    };
  });
}

/** Prose only: merge notices and trailers repeat themselves, and would compress better than a model's messages. */
function sentencesIn(log: string): string[] {
  const sentences = log.split("\n\n").flatMap((paragraph) =>
    paragraph
      .replace(/\s+/g, " ")
      .trim()
      .split(/(?<=[.?!]) /),
  );
  const isProse = (text: string): boolean => /^[A-Z]/.test(text) && !/^(?:Merge|Bump|[\w-]+-by:)|https?:/i.test(text);
  return [...new Set(sentences.filter((text) => text.length >= 60 && text.length <= 120 && isProse(text)))];
}

/** A fixed shuffle, since neighbours share folders and topics. */
function scattered(texts: readonly string[]): string[] {
  const keyed = texts.map((text) => ({ text, key: digestOf(text) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ text }) => text);
}

function digestOf(text: string): string {
  return createHash("sha1").update(text).digest("hex");
}
