import { open, seal } from "./envelope.js";
import { inFormat, type Marker, markerFormat, type Overflow, overflowFormat, type Tag, tagFormat } from "./format.js";

export type Decoded =
  | { kind: "found"; marker: Marker }
  | { kind: "overflow"; overflow: Overflow }
  | { kind: "absent" }
  | { kind: "malformed"; detail: string };

/** The whole marker, however long. `fitMarker` writes one for a place with a size limit. */
export function encodeMarker(marker: Marker): string {
  return encodeWithin(marker, Number.POSITIVE_INFINITY);
}

/** The whole marker, compressed harder if that is what it takes to come within `room`. It may still be longer. */
export function encodeWithin(marker: Marker, room: number): string {
  return seal("state", { ...marker, findings: marker.findings.map(inFormat) }, room);
}

export function encodeOverflow(overflow: Overflow): string {
  return seal("state", overflow);
}

/** Reads the marker that ends `body`. Never throws. */
export function decodeMarker(body: string): Decoded {
  const opened = open("state", body);
  if (opened.kind !== "found") return opened;
  const marker = markerFormat.safeParse(opened.value);
  if (marker.success) return { kind: "found", marker: marker.data };
  const overflow = overflowFormat.safeParse(opened.value);
  if (overflow.success) return { kind: "overflow", overflow: overflow.data };
  return { kind: "malformed", detail: "its fields are not those of a marker" };
}

export function encodeTag(tag: Tag): string {
  return seal("finding", { ...tag, finding: inFormat(tag.finding) });
}

/** Reads the tag that ends `body`. Never throws. */
export function decodeTag(body: string): Tag | undefined {
  const opened = open("finding", body);
  return opened.kind === "found" ? tagFormat.safeParse(opened.value).data : undefined;
}
