import type { Predecessor, Settings } from "@demur/engine";
import { type Marker, recall } from "@demur/marker";
import type { EndedPull, Forge, Pull } from "./forge.js";
import { historyReader } from "./history.js";

/** Each costs a request or more, and a bot's branch can have had hundreds. */
const MAX_CLOSED = 10;

/** Where a pull request's change was reviewed before. Once it has a marker of its own, that holds all that it took over. */
export async function predecessorsOf(
  forge: Pick<Forge, "readConversation" | "isWriter" | "formerLogins" | "endedLike">,
  { pull, settings }: { pull: Pull; settings: Settings },
  own: Marker | undefined,
): Promise<Predecessor[]> {
  if (own) return [];
  const predecessors: Predecessor[] = [];
  async function read(from: Pick<EndedPull, "forge" | "subject" | "author" | "name">, logins: string[]): Promise<void> {
    const state = { trusted: [...settings.state.trusted, ...logins] };
    const { findings, marker } = recall(await historyReader(from.forge, from, { ...settings, state })(), from.subject);
    predecessors.push({ name: from.name, findings, marker });
  }

  const former = (await forge.formerLogins?.()) ?? [];
  if (former.length > 0) await read({ ...pull, forge, name: `the review by ${former.at(-1)}` }, former);
  for (const closed of closedUnmerged((await forge.endedLike?.(pull)) ?? [], pull)) {
    await read(closed, (await closed.forge.formerLogins?.()) ?? []);
  }
  return predecessors;
}

/** Those with the very same commit come first. What a branch held before it was last merged here is settled. */
function closedUnmerged(ended: readonly EndedPull[], { head, baseRef }: Pull): EndedPull[] {
  const lastMerge = ended.findIndex((each) => each.merged && each.baseRef === baseRef);
  const unsettled = lastMerge === -1 ? ended : ended.slice(0, lastMerge);
  const closed = new Set([...ended.filter((each) => each.head === head), ...unsettled]);
  return [...closed].filter(({ merged }) => !merged).slice(0, MAX_CLOSED);
}

/** Whether two pull requests have one head, or one branch. Forks name their branches alike, and a deleted one cannot be told. */
export function sharesWork(a: Pick<Pull, "head" | "source">, b: Pick<Pull, "head" | "source">): boolean {
  const { branch, repository } = a.source;
  return (
    a.head === b.head || (branch === b.source.branch && repository !== undefined && repository === b.source.repository)
  );
}
