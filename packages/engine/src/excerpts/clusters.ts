import { basename, dirname } from "node:path/posix";
import { isTestData } from "../change/roles.js";
import { totalBytes } from "./portions.js";
import { riskOf } from "./risk.js";
import type { Section } from "./sections.js";

/** Sections that one pass reads together. */
export interface Cluster {
  sections: Section[];
  bytes: number;
  risk: number;
}

/** How many of the newest clusters a group may still join. Looking at all of them would be quadratic. */
const LOOK_BACK = 8;
const IMPORT = /\b(?:import|from|require|include|use|using)\b/;
const GENERIC_STEMS = new Set(["index", "main", "mod", "lib", "__init__"]);

/** Packs sections into clusters of at most `maxBytes`, related files together, the riskiest cluster first. */
export function clustersOf(sections: readonly Section[], maxBytes: number): Cluster[] {
  const groupOf = new Map(sections.map((section) => [section, clusterOf(section)]));
  if (totalBytes(sections) > maxBytes) {
    // Snapshots and fixtures go last, where they take no room from source and no round repeats them with it.
    for (const [one, other] of relations(sections.filter(({ path }) => !isTestData(path)))) {
      const [a, b] = [groupOf.get(one), groupOf.get(other)];
      if (!a || !b || a === b || a.bytes + b.bytes > maxBytes) continue;
      const [larger, smaller] = a.sections.length >= b.sections.length ? [a, b] : [b, a];
      absorb(larger, smaller);
      for (const section of smaller.sections) groupOf.set(section, larger);
    }
  }

  const clusters: Cluster[] = [];
  for (const group of [...new Set(groupOf.values())].sort((a, b) => b.risk - a.risk)) {
    const roomy = clusters.slice(-LOOK_BACK).find(({ bytes }) => bytes + group.bytes <= maxBytes);
    if (roomy) absorb(roomy, group);
    else clusters.push(group);
  }
  return clusters;
}

function clusterOf(section: Section): Cluster {
  return { sections: [section], bytes: section.bytes, risk: riskOf(section.path, section.text) };
}

function absorb(cluster: Cluster, other: Cluster): void {
  for (const section of other.sections) cluster.sections.push(section);
  cluster.bytes += other.bytes;
  cluster.risk = Math.max(cluster.risk, other.risk);
}

/** Pairs that belong together, strongest first: a file and its test or header, an import, then a shared folder. */
function* relations(sections: readonly Section[]): Generator<[Section, Section]> {
  yield* neighbours(sections, ({ path }) => stemOf(path));
  const byStem = new Map(sections.map((section) => [stemOf(section.path), section]));
  for (const section of sections) {
    for (const line of section.text.split("\n")) {
      for (const word of IMPORT.test(line) ? (line.toLowerCase().match(/[\w-]+/g) ?? []) : []) {
        const imported = byStem.get(word);
        if (imported) yield [section, imported];
      }
    }
  }
  yield* neighbours(sections, ({ path }) => dirname(path));
}

function* neighbours(sections: readonly Section[], keyOf: (section: Section) => string): Generator<[Section, Section]> {
  const last = new Map<string, Section>();
  for (const section of sections) {
    const previous = last.get(keyOf(section));
    if (previous) yield [previous, section];
    last.set(keyOf(section), section);
  }
}

function stemOf(path: string): string {
  const [name = ""] = basename(path).replace(/^\./, "").split(".");
  const stem = name.replace(/^test_|[_-](?:test|spec)$|(?<=[a-z])Tests?$/, "").toLowerCase();
  return GENERIC_STEMS.has(stem) ? basename(dirname(path)).toLowerCase() : stem;
}
