// Any writer can edit a thread, and the API never names an editor. Nobody can edit the stored copy of a review's body.
// So a review seals each thread that it opens, and a thread's tag is believed only if some review sealed it at that line.
import { createHash } from "node:crypto";
import { decodeTag } from "@demur/marker";
import { markerTextOf, tagTextOf } from "../forge/marks.js";

/** An inline comment, with the names that the API takes. */
export interface LineComment {
  path: string;
  new_position: number;
  body: string;
}

/** `FINGERPRINT.SPOT.TAG`. The last two are digests. */
export type Seal = string;

const SEALS = /<!-- demur:threads:v1 ([\w. -]+) -->\s*$/;

export function spotOf(path: string, line: number): string {
  return digest(`${path}:${line}`, 8);
}

export function sealOf(comment: LineComment): Seal {
  const fingerprint = decodeTag(comment.body)?.finding.fingerprint;
  return `${fingerprint}.${spotOf(comment.path, comment.new_position)}.${digest(tagTextOf(comment).trimEnd(), 22)}`;
}

export function partsOf(seal: Seal): { fingerprint: string; spot: string } {
  const [fingerprint = "", spot = ""] = seal.split(".");
  return { fingerprint, spot };
}

/** The seals go just before the marker, which has to stay last. */
export function withSeals(body: string, seals: readonly Seal[]): string {
  if (seals.length === 0) return body;
  return `${proseOf(body)}\n\n<!-- demur:threads:v1 ${seals.join(" ")} -->\n${markerTextOf({ body })}`;
}

export function sealsIn(body: string): Seal[] {
  return SEALS.exec(beforeMarker(body))?.[1]?.split(" ") ?? [];
}

/** What people see of a review. */
export function proseOf(body: string): string {
  return beforeMarker(body).replace(SEALS, "").trimEnd();
}

function beforeMarker(body: string): string {
  return body.slice(0, body.length - markerTextOf({ body }).length);
}

function digest(text: string, length: number): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, length);
}
