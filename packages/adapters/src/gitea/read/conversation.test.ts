import { encodeMarker, encodeTag } from "@demur/marker";
import { expect, it } from "vitest";
import { FIXED_MARK } from "../../forge/marks.js";
import { sealOf, sealsIn, withSeals } from "../seals.js";
import { conversationOf, ownReviews, unsettled } from "./conversation.js";

const [BOT, WRITER, JOB] = [5, 3, -2].map((id) => ({ id, login: `user${id}` }));
const believed = { self: BOT, trusted: [JOB.login] };
const record = { subject: { repository: "acme/shop", pull: 7 }, head: "a".repeat(40) };

function aFinding(digit, state = "open") {
  const place = { path: "pay.ts", start: Number(digit), end: Number(digit), hashes: [] };
  return {
    ...place,
    fingerprint: digit.repeat(16),
    generation: 0,
    source: "model",
    severity: "blocker",
    state,
    message: "Flaw",
  };
}

function aComment(finding, more = {}) {
  const body = `Flaw\n\n${encodeTag({ ...record, totalUsd: 0, finding })}`;
  const times = { created_at: 0, updated_at: 0 };
  return {
    id: finding.start,
    user: BOT,
    body,
    path: "pay.ts",
    position: finding.start,
    pull_request_review_id: 1,
    ...times,
    ...more,
  };
}

function aReview(findings, opened = [], more = {}) {
  const commits = { baseRef: "main", base: record.head, mergeBase: record.head };
  const marker = encodeMarker({
    ...record,
    ...commits,
    settings: "1",
    owed: [],
    spend: { totalUsd: 0, passes: [] },
    findings,
  });
  const seals = opened.map((comment) => sealOf({ ...comment, new_position: comment.position }));
  const body = withSeals(`Blocked\n\nDetails\n\n${marker}`, seals);
  return {
    id: 1,
    user: BOT,
    state: "COMMENT",
    body,
    comments_count: opened.length,
    html_url: "#issuecomment-9",
    ...more,
  };
}

const read = (reviews, inline, plain = []) =>
  conversationOf({ reviews, own: ownReviews(reviews, believed), inline, plain }, believed);

const [one, two] = [aFinding("1"), aFinding("2")];
const [first, second] = [aComment(one), aComment(two)];
const review = aReview([one, two], [first, second]);

it.each([
  ["it is as it was posted", first.body, false],
  ["only its prose and line endings were changed", `${first.body.replace("Flaw", "Nit")}\r\n`, false],
  ["it has another thread's tag", second.body, true],
  ["its tag tells of a lower severity", aComment({ ...one, severity: "note" }).body, true],
  ["it says that it is fixed, and the marker does not", `${FIXED_MARK}\n${first.body}`, true],
])("judges a thread when %s", (_when, body, tampered) => {
  expect(read([review], [{ ...first, body }]).threads).toMatchObject([{ tampered }]);
});

it("reads the seals that version 1 wrote", () => {
  // This is in people's pull requests. Never write it afresh.
  const body =
    "Flaw\n\n<!-- demur:finding:v1 lWHtVRvxAAAE4vu1pb75TN90QiOJfzgXgP_cAfv7dnS7FbUosMK2HMrCmALdFI9XUG3D9pp3hh2Jl041dZ8OdbciPMwnGi_WIeFfYymlZqPhYzn2b8TSOFBhCS6PCM1jNYYeDfUJ8TRU9c75M4PqkdNluHxVh_UJwbId1_ODMIofz9dbfdBAldilr8fupRDK-q0KCd1XRDo4Fn5Sna4NjZBWNGg3CIfiMfP_Aw -->";
  const comment = { path: "pay.ts", new_position: 4, body };
  const stored =
    "Blocked\n\n<!-- demur:threads:v1 0123456789abcdef.ZEWEYEWB.Ojh_Tyz9Z0o9CP_RR3X9K1 -->\n<!-- demur:state:v1 x -->";
  expect(sealsIn(stored)).toEqual([sealOf(comment)]);
});

it("believes neither a stranger's review, nor a job's, nor a draft", () => {
  const others = [{ user: WRITER }, { user: JOB }, { state: "PENDING" }].map((more) => ({ ...review, ...more }));
  expect(read(others, [first])).toMatchObject({ reviews: [], threads: [{ tampered: true }] });
});

it("takes a comment without its tag for no thread, and nothing beneath it either", () => {
  const reply = { ...first, id: 8, user: WRITER, resolver: WRITER };
  expect(read([review], [{ ...first, body: "Flaw" }, reply]).threads).toEqual([]);
});

it.each([0, 1, 2])(
  "joins the comments of two runs on one finding, and goes by the first when comment %d is resolved",
  (resolved) => {
    const twins = [1, 1, 2].map((pull_request_review_id, at) => ({
      ...first,
      ...{ id: 10 + at, pull_request_review_id, resolver: at === resolved ? WRITER : null },
    }));
    const { threads } = read([review], twins);
    expect(threads).toMatchObject([{ id: "10", replies: [] }]);
    expect(Boolean(threads[0].resolved)).toBe(resolved === 0);
  },
);

it("orders a thread by id, and takes a deleted account for no person", () => {
  const reply = { ...first, id: 8, user: WRITER, body: "Why?" };
  const { threads } = read([review], [reply, second, { ...first, resolver: { id: -1, login: "Ghost" } }]);
  expect(threads).toMatchObject([{ replies: [{ body: "Why?" }], resolved: { by: { isBot: true } } }, { replies: [] }]);
});

it("takes the bot's resolving for a bot's, and a person's for a person's even under their own token", () => {
  const asWriter = { self: WRITER, trusted: [BOT.login] };
  const inline = [
    { ...first, resolver: BOT },
    { ...second, resolver: WRITER },
  ];
  const { threads } = conversationOf({ reviews: [review], own: [review], inline, plain: [] }, asWriter);
  expect(threads.map(({ resolved }) => resolved.by.isBot)).toEqual([true, false]);
});

it("leaves a review's threads unread only once all its findings are fixed", () => {
  const after = (...findings) => [review, aReview(findings, [], { id: 2 })];
  expect(unsettled(after(aFinding("1", "fixed"), aFinding("2", "dismissed")), 0)).toEqual([review]);
  expect(unsettled(after(aFinding("1", "fixed")), 0)).toEqual([review]);
  const settled = after(aFinding("1", "fixed"), aFinding("2", "fixed"));
  expect([unsettled(settled, 0), unsettled(settled, 1)]).toEqual([[], [review]]);
});

it("passes on commands, but not one that was edited, nor a request for help that has its answer", () => {
  const said = (id, body, more = {}) => ({ id, user: WRITER, body, created_at: 0, updated_at: 0, ...more });
  const plain = [
    said(1, "/demur help"),
    said(2, "/demur full"),
    said(3, "The list", { user: BOT }),
    said(4, "/demur waive", { updated_at: 1000 }),
    said(5, "/demur what"),
  ];
  expect(read([], [], plain).commands.map(({ id }) => id)).toEqual([2, 5]);
});
