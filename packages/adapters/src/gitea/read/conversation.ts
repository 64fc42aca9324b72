// What the API's reviews and comments amount to. Pure.

import { sameName } from "@demur/engine";
import { decodeMarker, decodeTag, type StoredFinding } from "@demur/marker";
import { parseCommand } from "../../forge/command.js";
import type { CommandComment, Conversation, Person, Reply, Thread } from "../../forge/forge.js";
import { answeredBy, markersByAuthor, markerTextOf, saysFixed } from "../../forge/marks.js";
import type { GiteaUser } from "../api.js";
import { partsOf, proseOf, type Seal, sealOf, sealsIn, spotOf } from "../seals.js";
import type { InlineJson, PlainJson, ReviewJson } from "./json.js";

/** One reading of a pull request. */
export interface GiteaPage {
  pull: number;
  commentCount: number;
  reviews: ReviewJson[];
  /** Those of trusted accounts, without a draft. */
  own: ReviewJson[];
  inline: InlineJson[];
  plain: PlainJson[];
  /** The review that we posted on the strength of this reading. */
  posted?: number;
}

export interface Believed {
  self: GiteaUser;
  trusted: readonly string[];
}

export function ownReviews(reviews: readonly ReviewJson[], believed: Believed): ReviewJson[] {
  return reviews.filter(({ state, user }) => state !== "PENDING" && isTrusted(user, believed));
}

/** Our newest review that is more than one line. The page shows what later ones found in its place. */
export function shownReview(own: readonly ReviewJson[]): ReviewJson | undefined {
  return own.findLast((review) => markerTextOf(review) && proseOf(review.body).includes("\n"));
}

/** A review's threads take a request, so those that were all fixed `back` markers ago are left unread. */
export function unsettled(own: readonly ReviewJson[], back: 0 | 1): ReviewJson[] {
  const live = new Set(liveSeals(own, back));
  const isSettled = (seals: Seal[]): boolean => seals.length > 0 && !seals.some((seal) => live.has(seal));
  return own.filter(({ comments_count, body }) => comments_count > 0 && !isSettled(sealsIn(body)));
}

/** The seals of the findings that were not fixed `back` markers ago. */
export function liveSeals(own: readonly ReviewJson[], back: 0 | 1): Seal[] {
  const fixed = new Set(findingsOf(own, back).flatMap((each) => (each.state === "fixed" ? each.fingerprint : [])));
  return own.flatMap(({ body }) => sealsIn(body)).filter((seal) => !fixed.has(partsOf(seal).fingerprint));
}

export function conversationOf(page: GiteaPage, believed: Believed): Conversation {
  const { reviews, own } = page;
  const shown = shownReview(own);
  const editable = shown?.user?.id === believed.self.id && shown.html_url !== "";
  // The page shows them all in one, and each post folds the one before it.
  const traits = { url: shown?.html_url ?? "", tampered: false, byBot: true, editable, folded: true };
  const others = reviews.filter(({ user }) => !isTrusted(user, believed));
  return {
    reviews: own.map(({ id, body, submitted_at }) => ({ ...traits, id: String(id), body, writtenAt: submitted_at })),
    threads: threadsOf(page, believed),
    commands: commandsOf(page, believed),
    untrusted: markersByAuthor(others.map(({ user, body }) => ({ login: user?.login, body }))),
  };
}

/**
 * Threads have no ids. One is a review's comments on one line, with those that other reviews of ours have there: an answer,
 * or the same finding from a run at the same moment. In the diff they share one Resolve button, the first comment's.
 */
function threadsOf({ own, inline }: GiteaPage, believed: Believed): Thread[] {
  const seals = new Set(own.flatMap(({ body }) => sealsIn(body)));
  const unfixed = new Set(findingsOf(own, 0).flatMap((each) => (each.state === "fixed" ? [] : lifeOf(each))));
  const threads: Thread[] = [];
  const byPlace = new Map<string, Thread>();
  for (const { user, body, path, position, resolver, ...json } of inline.toSorted((a, b) => a.id - b.id)) {
    const [id, trusted, spot] = [String(json.id), isTrusted(user, believed), spotOf(path, position)];
    const reply: Reply = { id, author: personOf(user, own), body, trusted };
    const finding = trusted ? decodeTag(body)?.finding : undefined;
    const [inReview, ofFinding] = [`${spot} ${json.pull_request_review_id}`, `${spot} ${finding && lifeOf(finding)}`];
    const earlier = finding ? byPlace.get(ofFinding) : answeredBy(reply) && byPlace.get(spot);
    let thread = byPlace.get(inReview) ?? earlier;
    if (!thread) {
      if (!finding) continue;
      const isSealed = seals.has(sealOf({ path, new_position: position, body }));
      const tampered = !isSealed || (saysFixed(reply) && unfixed.has(lifeOf(finding)));
      thread = { id, url: json.html_url, body, tampered, editable: !tampered, resolvable: false, replies: [] };
      threads.push(Object.assign(thread, resolver && { resolved: { by: personOf(resolver, own) } }));
      byPlace.set(ofFinding, thread).set(spot, thread);
    } else if (!finding) thread.replies.push(reply);
    byPlace.set(inReview, thread);
  }
  return threads;
}

/** One that was changed may be another writer's words. A request for help is done with once we have commented. */
function commandsOf({ own, plain, inline }: GiteaPage, believed: Believed): CommandComment[] {
  const lastAnswer = plain.findLast(({ user }) => user.id === believed.self.id)?.id ?? 0;
  const comments = [...plain, ...inline].sort((a, b) => a.id - b.id);
  return comments.flatMap(({ id, user, body, created_at, updated_at }) => {
    const { kind } = parseCommand(body, "");
    if (kind === "none" || updated_at !== created_at || (kind !== "run" && id < lastAnswer)) return [];
    return { id, author: personOf(user, own), body, createdAt: new Date(created_at) };
  });
}

function findingsOf(own: readonly ReviewJson[], back: number): StoredFinding[] {
  const decoded = decodeMarker(own.filter(markerTextOf).at(-1 - back)?.body ?? "");
  return decoded.kind === "found" ? decoded.marker.findings : [];
}

/** A finding that comes back has a new thread, and its old one rightly says that it was fixed. */
function lifeOf({ fingerprint, generation }: StoredFinding): string {
  return `${fingerprint} ${generation}`;
}

/** Nothing marks a bot, so only the host's own and whoever wrote demur's reviews here are known for such. */
function personOf({ id, login }: GiteaUser, own: readonly ReviewJson[]): Person {
  return { login, isBot: id < 0 || own.some((review) => review.user?.id === id && markerTextOf(review) !== "") };
}

/** Never a job's own identity, which a fork's job has too. */
function isTrusted(user: GiteaUser | null | undefined, { self, trusted }: Believed): boolean {
  return Boolean(user && user.id > 0 && [self.login, ...trusted].some((login) => sameName(login, user.login)));
}
