import { quoted, untrusted } from "../excerpts/prompt-blocks.js";
import type { Notice } from "../notices.js";
import type { Ports } from "../ports.js";
import { maskedAlone } from "../secrets/masker.js";

/** In less than this, an issue would be cut before it said anything. */
const LEAST_BYTES = 200;

/** The text of each issue that the description closes. It is masked before it is cut, as half a key is not recognised. */
export async function readIssues(read: Ports["issues"]): Promise<{ texts: string[]; notices: Notice[] }> {
  const texts: string[] = [];
  const notices: Notice[] = [];
  for (const issue of (await read?.()) ?? []) {
    if (issue.kind === "read") texts.push(await maskedAlone(`#${issue.number} ${issue.title}\n${issue.body}`.trim()));
    else notices.push({ kind: "issue-unreadable", reason: issue.reason });
  }
  return { texts, notices };
}

export function issuesBlock(texts: readonly string[], maxBytes: number): string | undefined {
  const kept = texts.slice(0, Math.max(0, Math.floor(maxBytes / LEAST_BYTES)));
  if (kept.length === 0) return undefined;
  const entries = kept.map((text) => {
    const whole = Buffer.from(quoted(text.replace(/(?:\r?\n)+/g, "\r\n")));
    const share = Math.floor(maxBytes / kept.length);
    return whole.length > share ? `${whole.toString("utf8", 0, share)}\n[cut]` : whole.toString();
  });
  return `The issues that it claims to close, which tell what it is meant to do:\n${untrusted("issues", entries.join("\n\n"))}`;
}
