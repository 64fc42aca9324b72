/** A block that is kept or dropped whole. Those of greater worth are kept first, and an empty one counts as none. */
export interface ReportPart {
  text: string;
  worth: number;
  /** What to call it when it is left out. */
  noun?: string;
}

/** Parts within a frame, such as a table's header or a `<details>` element, that is written only around some part. */
export interface ReportSection {
  open?: string;
  close?: string;
  separator?: string;
  parts: ReportPart[];
}

const GAP = "\n\n";

export function part(text: string, worth: number, noun?: string): ReportPart {
  return { text, worth, noun };
}

/** Joins the sections in their order, leaving out the parts of least worth until the text fits `maxBytes`. */
export function fitSections(
  sections: readonly ReportSection[],
  maxBytes: number,
): { text: string; dropped: ReportPart[] } {
  const ranked = sections
    .flatMap((section) => section.parts.filter(({ text }) => text).map((part) => ({ section, part })))
    .sort((a, b) => b.part.worth - a.part.worth);
  const opened = new Set<ReportSection>();
  const kept = new Set<ReportPart>();
  let bytes = -GAP.length;
  for (const { section, part } of ranked) {
    const { open = "", close = "", separator = "\n" } = section;
    bytes += Buffer.byteLength(part.text + (opened.has(section) ? separator : GAP + open + close));
    if (bytes > maxBytes) break;
    opened.add(section);
    kept.add(part);
  }
  const text = sections
    .filter((section) => opened.has(section))
    .map(({ open = "", close = "", separator = "\n", parts }) => {
      const texts = parts.filter((part) => kept.has(part)).map((part) => part.text);
      return open + texts.join(separator) + close;
    })
    .join(GAP);
  return { text, dropped: ranked.slice(kept.size).map(({ part }) => part) };
}
