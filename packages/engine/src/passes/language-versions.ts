import { basename, dirname } from "node:path/posix";
import { decodeText } from "@demur/outline";
import type { FileTree } from "@demur/retrieval";
import { allowlistOf, type HeadAllowlist, retrievalTree } from "../change/disclosure.js";
import { ECOSYSTEMS, type Ecosystem } from "../change/manifests.js";
import { pathLabel } from "../excerpts/notation.js";
import { linesWithin } from "../excerpts/portions.js";
import { untrusted } from "../excerpts/prompt-blocks.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";

const MAX_MANIFEST_BYTES = 256 * 1024;
const MAX_MANIFESTS_ABOVE = 8;
/** Numbers, operators and a few known words, so that a manifest cannot put a sentence in a prompt. */
const VERSION = /^(?=.{1,40}$)(?:[\d .,;_*x<>=!~^|+-]|rc|beta|net(?:standard|coreapp)?|windows|latest|preview)+$/;

/** By a file's path, what the manifests above it declare, and in which folder. Nothing without retrieval. */
export async function readLanguageVersions(
  paths: readonly string[],
  request: ReviewRequest,
  repository: Repository,
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const tree = retrievalTree(request, repository);
  if (!tree) return found;
  let allowlist: HeadAllowlist | undefined;
  for (const ecosystem of ECOSYSTEMS) {
    const sources = paths.filter((path) => ecosystem.sources.test(path));
    if (sources.length === 0) continue;
    allowlist ??= await allowlistOf(request, repository);
    const above = manifestFinder(ecosystem, allowlist.paths);
    const texts = await textsOf(new Set(sources.flatMap(above)), tree, allowlist);
    const known = new Map<string, string>();
    for (const path of sources) {
      const manifests = above(path);
      const folder = dirname(manifests[0] ?? "");
      // What lies beyond a manifest that cannot be read may be another project's.
      const end = manifests.findIndex((each) => !texts.has(each));
      const readable = manifests.slice(0, end < 0 ? undefined : end).flatMap((each) => texts.get(each) ?? []);
      if (readable.length === 0) continue;
      const versions = known.get(folder) ?? checked(ecosystem.declared(readable));
      known.set(folder, versions);
      if (versions) found.set(path, folder === "." ? versions : `${versions} in ${pathLabel(folder)}/`);
    }
  }
  return found;
}

export function versionsBlock(
  all: Map<string, string>,
  paths: readonly string[],
  maxBytes: number,
): string | undefined {
  const kept = linesWithin([...new Set(paths.flatMap((path) => all.get(path) ?? []))], maxBytes);
  if (kept.length === 0) return undefined;
  return `The declared language versions, which may be newer than you know:\n${untrusted("versions", kept.join("\n"))}`;
}

/** Gives the manifests above a file, nearest first. In one folder, a version manager's dot file comes last. */
function manifestFinder({ manifests }: Ecosystem, listed: Iterable<string>): (path: string) => string[] {
  const byFolder = new Map<string, string[]>();
  for (const path of [...listed].filter((each) => manifests.test(basename(each))).sort()) {
    byFolder.set(dirname(path), [path, ...(byFolder.get(dirname(path)) ?? [])].slice(0, MAX_MANIFESTS_ABOVE));
  }
  return (path) => {
    const above: string[] = [];
    for (let at = path; dirname(at) !== at; at = dirname(at)) above.push(...(byFolder.get(dirname(at)) ?? []));
    return above.slice(0, MAX_MANIFESTS_ABOVE);
  };
}

async function textsOf(paths: Set<string>, tree: FileTree, allowlist: HeadAllowlist): Promise<Map<string, string>> {
  const targets = new Map<string, string>();
  for (const path of paths) {
    const location = await allowlist.locate(path);
    if (location.kind === "listed") targets.set(path, location.path);
  }
  const read = new Map<string, string>();
  for await (const { path, bytes } of tree.read([...new Set(targets.values())])) {
    if (bytes && bytes.length <= MAX_MANIFEST_BYTES) read.set(path, decodeText(bytes));
  }
  return new Map([...targets].flatMap(([path, target]) => (read.has(target) ? [[path, read.get(target) ?? ""]] : [])));
}

function checked(declared: Record<string, unknown>): string {
  return Object.entries(declared)
    .flatMap(([label, value]) =>
      typeof value === "string" && VERSION.test(value.trim()) ? [`${label} ${value.trim()}`] : [],
    )
    .join(", ");
}
