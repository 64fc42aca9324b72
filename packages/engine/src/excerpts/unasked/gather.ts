import { type Answer, roleOf } from "@demur/retrieval";
import type { HeadFiles } from "../../change/head-files.js";
import { holds } from "../../change/line-ranges.js";
import { mainOf } from "../../change/roles.js";
import { grouped } from "../../grouped.js";
import type { Cluster } from "../clusters.js";
import { pathsOf } from "../notation.js";
import { chooseContext, type ShownFile } from "./choose.js";
import { type Lead, leadsOf, requestOf } from "./leads.js";

interface UnaskedRetrieval {
  readonly unaskedBytesLeft: number;
  findRelated(names: readonly string[], near: readonly string[]): Promise<Answer[]>;
  takeUnasked(answers: readonly Answer[]): Promise<Answer[]>;
}

/** Each name costs a share of one search of the tree, and half of `max_kb` holds the answers to far fewer. */
const MAX_NAMES = 100;
/** The riskiest clusters come first. Spread over more, the room would hold nothing of use for any. */
const MAX_CLUSTERS = 8;
/** A longer line is data or a bundle, and would be searched whole for each of its pieces. */
const LONGEST_LINE = 100_000;

/**
 * For each cluster, what its pass would otherwise ask for: the definitions that its changed lines use, and the callers
 * of what it changes. `roomOf` is what the model's window leaves beside the cluster.
 */
export async function gatherUnasked(
  clusters: readonly Cluster[],
  shownFiles: ReadonlyMap<string, ShownFile>,
  { retrieval, files }: { retrieval: UnaskedRetrieval; files: HeadFiles },
  roomOf: (cluster: Cluster) => number,
): Promise<Map<Cluster, Answer[]>> {
  const first = clusters.slice(0, MAX_CLUSTERS);
  const main = new Set(mainOf([...shownFiles.values()].map(({ patch }) => patch)));
  const wants = first.flatMap((cluster) => {
    const shown = shownIn(cluster, shownFiles);
    const leading = shown.filter(
      ({ patch, rows }) => main.has(patch) && rows.every(({ text }) => text.length <= LONGEST_LINE),
    );
    const leads = bestLeads(leading, files).slice(0, MAX_NAMES / Math.min(first.length, 4));
    return leads.length > 0 ? { cluster, shown, leads } : [];
  });

  const allLeads = wants.flatMap(({ leads }) => leads);
  const found = await retrieval.findRelated([...new Set(allLeads.map(requestOf))], pathsOf(allLeads));
  const answers = new Map(found.map((answer) => [answer.request, answer]));
  const callers = allLeads.flatMap((lead) => (lead.isEdited && answers.get(requestOf(lead))?.excerpts) || []);
  await files.load(callers.map(({ path }) => path));

  const gathered = new Map<Cluster, Answer[]>();
  for (const [index, { cluster, shown, leads }] of wants.entries()) {
    const room = Math.min(roomOf(cluster), retrieval.unaskedBytesLeft / Math.min(wants.length - index, 3));
    const answered = leads.flatMap((lead) => {
      const answer = answers.get(requestOf(lead));
      return answer ? [{ lead, answer }] : [];
    });
    const chosen = chooseContext(answered, shown, (path) => files.get(path), room);
    gathered.set(cluster, await retrieval.takeUnasked(chosen));
  }
  return gathered;
}

/** A large file's rows are spread over several clusters. */
function shownIn({ sections }: Cluster, shownFiles: ReadonlyMap<string, ShownFile>): ShownFile[] {
  return sections.flatMap((section) => {
    const file = shownFiles.get(section.path);
    return file ? [{ ...file, rows: file.rows.filter(({ line }) => holds(section, line)) }] : [];
  });
}

/** Each name once, the weightiest first. Where source changed, the tests that changed with it give no leads. */
function bestLeads(shown: readonly ShownFile[], files: HeadFiles): Lead[] {
  const code = shown.filter(({ patch }) => roleOf(patch.path) !== "text");
  const source = code.filter(({ patch }) => roleOf(patch.path) === "source");
  const leads = (source.length > 0 ? source : code)
    .flatMap(({ patch, rows }) => leadsOf(patch, rows, files.get(patch.path)))
    .sort((a, b) => b.weight - a.weight);
  return [...grouped(leads, requestOf).values()].flatMap(([best]) => best ?? []);
}
