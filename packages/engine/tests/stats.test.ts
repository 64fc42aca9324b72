import { encodeMarker, encodeTag, fitMarker } from "@demur/marker";
import { describe, expect, it } from "vitest";
import { parseSettings, recordOf, renderStats, statsOf, toStatsReport } from "../src/index.js";

const { settings } = parseSettings("");
const head = "a".repeat(40);
const day = (date) => Date.parse(`${date}T12:00:00Z`);
let serial = 0;

function finding(fields = {}) {
  const identity = { fingerprint: (++serial).toString(16).padStart(16, "0"), generation: 0, source: "model" };
  const place = { path: "src/pay.ts", start: 4, end: 4, hashes: [] };
  return { ...identity, ...place, severity: "blocker", state: "open", message: "Charged twice", ...fields };
}

/** A merged pull request with one review, and a thread for each finding. `thread` is what people did to that. */
function pull(number, found = [], { marker: fields, reviews = (same) => same, ...rest } = {}) {
  const subject = { repository: "acme/shop", pull: number };
  const url = `https://git.example/pull/${number}`;
  const stored = found.filter(({ pruned }) => !pruned).map(({ thread: _, ...each }) => each);
  const position = { head, baseRef: "main", base: "b", mergeBase: "b", settings: "", owed: [] };
  const marker = { subject, ...position, spend: { totalUsd: 0.1, passes: [] }, findings: stored, ...fields };
  const threads = found.map(({ thread, pruned: _, ...each }) => ({
    body: encodeTag({ subject, head, totalUsd: 0, finding: { ...each, state: "open" } }),
    tampered: false,
    url: `${url}#${each.fingerprint}`,
    ...thread,
  }));
  const fixedThreads = new Set(threads.filter(({ saysFixed }) => saysFixed).map((each) => each.url));
  const history = {
    reviews: reviews([{ body: encodeMarker(marker), tampered: false }], marker),
    threads,
    fixedThreads,
  };
  const summary = { subject, name: `#${number}`, url, title: "Add refunds", author: "author", state: "merged" };
  return recordOf({ ...summary, head, baseRef: "main", activeAt: day("2026-03-04"), ...rest }, history, settings);
}

function stats(records, more = {}) {
  const window = { repository: "acme/shop", noun: "pull request", since: day("2026-03-01") };
  return statsOf({ ...window, records, failures: [], untrusted: [], ...more });
}
const report = async (...records) => toStatsReport(await stats(records));
const fixed = (fields) => finding({ state: "fixed", ...fields });
const dismissed = (dismissedBy, reason, fields) => finding({ thread: { dismissedBy, reason }, ...fields });
const spending = (totalUsd) => ({ marker: { spend: { totalUsd, passes: [] } } });

describe("blockers", () => {
  it("counts each once, by what became of it", async () => {
    const { blockers, pull_requests, dismissed_by } = await report(
      pull(1, [fixed(), fixed({ generation: 2 }), fixed(), finding({ state: "withdrawn" })]),
      pull(2, [dismissed("Author"), dismissed("lead", "Cron only"), finding({ severity: "warning" })]),
      pull(3, [finding()], { state: "open" }),
      pull(4, [finding({ state: "withdrawn", verification: "refuted" })]),
    );
    const fates = { fixed: 3, dismissed: 2, dismissed_by_author: 1, open: 1, abandoned: 0, withdrawn: 1 };
    expect(blockers).toEqual({ raised: 7, ...fates, fixed_share: 0.6 });
    expect(pull_requests).toEqual({ reviewed: 4, ever_blocked: 3, merged_over_blocker: 0, merged_unread: 0 });
    expect(dismissed_by).toEqual([
      { login: "Author", blockers: 1, as_author: 1 },
      { login: "lead", blockers: 1, as_author: 0 },
    ]);
  });

  it("are whatever blocked at the time, by severity or by path", async () => {
    const found = [fixed({ severity: "warning" }), fixed({ blocks: false }), fixed({ severity: "note", blocks: true })];
    expect((await report(pull(1, found, { marker: { blocking: ["blocker", "warning"] } }))).blockers.raised).toBe(2);
  });

  it("are open again once their thread is, and fixed even if it was resolved too", async () => {
    const found = [finding({ state: "dismissed" }), dismissed("lead", "Done", { state: "fixed" })];
    expect(await report(pull(1, found))).toMatchObject({
      blockers: { open: 1, fixed: 1, dismissed: 0 },
      dismissals: [],
    });
  });

  it("are known by their threads once the marker has had to drop them", async () => {
    const found = [finding({ pruned: true, thread: { saysFixed: true } }), dismissed("lead", "", { pruned: true })];
    const { blockers, merged_over_blocker } = await report(pull(1, found, { marker: { pruned: true } }));
    expect([blockers.fixed, blockers.dismissed, merged_over_blocker]).toEqual([1, 1, []]);
  });

  it("count where they ended up, when a pull request took them over from a closed one", async () => {
    const first = finding();
    const taken = { ...first, state: "fixed", inheritedFrom: "#1" };
    const { blockers } = await report(pull(2, [taken]), pull(1, [first, finding()], { state: "closed" }));
    expect(blockers).toMatchObject({ raised: 2, fixed: 1, open: 1 });
  });
});

describe("what was merged anyway", () => {
  it("is over a blocker only if one is open, and it was merged", async () => {
    const overflow = (_, marker) => [
      {
        body: fitMarker({ ...marker, findings: [finding()] }, { maxBytes: 50, blocking: ["blocker"] }).text,
        tampered: false,
      },
    ];
    const { merged_over_blocker } = await report(
      pull(1, [finding()]),
      pull(2, [finding()], { state: "closed" }),
      pull(3, [finding({ severity: "warning" })]),
      pull(4, [], { reviews: overflow }),
    );
    expect(merged_over_blocker.map(({ pull_request }) => pull_request)).toEqual([1, 4]);
  });

  it.each([
    ["it has no review", { reviews: () => [] }],
    ["no model was configured, so only the built-in checks read it", { marker: { checksOnly: true } }],
    ["its last push was not reviewed", { head: "c".repeat(40) }],
    ["its base branch changed after the last review", { baseRef: "release" }],
    ["no model read 2 files", { marker: { owed: ["a.ts", "b.ts"] } }],
    ["lead let 3 files pass unread", { marker: { waivers: [{ by: "lead", files: 3 }] } }],
  ])("is unread when %s", async (reason, fields) => {
    const { merged_unread } = await report(pull(1, [], fields), pull(2, [], { ...fields, state: "open" }));
    expect(merged_unread).toMatchObject([{ pull_request: 1, reason }]);
  });
});

describe("state that cannot be trusted", () => {
  it("adds nothing that an edited marker says, and names the pull request", async () => {
    const forged = (_, marker) => {
      const claims = { findings: [finding(), fixed()], spend: { totalUsd: 900, passes: [] } };
      return [{ body: encodeMarker({ ...marker, ...claims }), tampered: true }];
    };
    const figures = await report(pull(1, [finding({ thread: { saysFixed: true } })], { reviews: forged }));
    expect(figures).toMatchObject({ spend_usd: 0, blockers: { raised: 1, fixed: 1 }, merged_over_blocker: [] });
    expect(figures.unreadable).toMatchObject([{ pull_request: 1, reason: expect.stringContaining("was changed") }]);
  });

  it("accuses nobody of a merge that an edited review leaves in doubt", async () => {
    const edited = ([review]) => [{ ...review, tampered: true, requestsChanges: true }];
    const figures = await report(pull(1, [dismissed("lead")], { reviews: edited }));
    expect(figures).toMatchObject({ merged_over_blocker: [], merged_unread: [], unreadable: [{ pull_request: 1 }] });
  });

  it("adds nothing from a marker that was copied from another pull request", async () => {
    const copied = { marker: { subject: { repository: "acme/shop", pull: 9 } } };
    expect(await report(pull(1, [], copied))).toMatchObject({ spend_usd: 0, pull_requests: { reviewed: 0 } });
  });
});

it("gives the cost of a pull request that a model read", async () => {
  const figures = await report(
    ...[0, 0.1, 0.2, 0.4, 3.3].map((usd, n) => pull(n, [], spending(usd))),
    pull(9, [], { reviews: () => [] }),
  );
  expect(figures).toMatchObject({ spend_usd: 4, usd_per_pull_request: { median: 0.3, mean: 1, most: 3.3 } });
});

it("has weeks from Monday to Sunday, the empty ones too", async () => {
  const dates = ["2026-03-01", "2026-03-02", "2026-03-08", "2026-03-16"];
  const { weeks } = await report(...dates.map((date, n) => pull(n, [], { activeAt: day(date) })));
  expect(weeks.map(({ week, pull_requests }) => `${week} ${pull_requests.reviewed}`)).toEqual([
    "2026-02-23 1",
    "2026-03-02 2",
    "2026-03-09 0",
    "2026-03-16 1",
  ]);
});

it.each([
  [
    ["pay.ts", "packages/a/src/x.ts", "packages/a/y.ts"],
    ["packages/a/", "./"],
  ],
  [
    ["src/main/java/pay/A.java", "src/main/java/ship/B.java"],
    ["src/main/java/pay/", "src/main/java/ship/"],
  ],
])("sorts %j into folders that tell them apart", async (paths, expected) => {
  const { folders } = await report(
    pull(
      1,
      paths.map((path) => fixed({ path })),
    ),
  );
  expect(folders.map(({ folder }) => folder)).toEqual(expected);
});

it("lists dismissed blockers, and other findings only where there is a reason", async () => {
  const found = [
    dismissed("lead", "By design", { severity: "note" }),
    dismissed("lead", " ", { severity: "note" }),
    dismissed("lead"),
  ];
  expect((await report(pull(1, found))).dismissals).toMatchObject([
    { severity: "blocker", reason: null, url: `https://git.example/pull/1#${found[2].fingerprint}` },
    { severity: "note", reason: "By design", by: "lead" },
  ]);
});

it("masks a credential in a reason or a title", async () => {
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const figures = await report(pull(1, [dismissed("lead", `We use ${secret}`), finding()], { title: secret }));
  expect(figures).toMatchObject({
    dismissals: [{ reason: "We use [masked]" }],
    merged_over_blocker: [{ title: "[masked]" }],
  });
});

describe("the page", () => {
  const month = () => [
    pull(1, [fixed(), fixed(), fixed()], spending(0.4)),
    pull(2, [dismissed("author", "Only cron calls it", { path: "jobs/run.ts", fingerprint: "f".repeat(16) })]),
    pull(3, [finding()], { activeAt: day("2026-03-10") }),
    pull(4, [], { marker: { owed: ["a.ts"] } }),
    pull(5, [], { reviews: () => [] }),
  ];

  it("opens with what a lead asks", async () => {
    expect(renderStats(await stats(month()), { format: "text" })).toMatchInlineSnapshot(`
      "demur on acme/shop, since 2026-03-01

        75% of blockers were fixed rather than dismissed.
            Of 5 raised: 3 fixed, 1 dismissed (1 by the pull request's author), 1 still open.
        It blocked 3 of 4 pull requests (75%) at some point.
        The median pull request cost $0.10.
            All of them cost $0.70. The most expensive was #1, at $0.40.
        Merged over a blocker: 1. Merged with code that no model read: 2.

      Merged over a blocker

        #3 Add refunds
            src/pay.ts:4 Charged twice
            https://git.example/pull/3

      Merged unread

        With no review at all: #5
        #4 Add refunds
            no model read 1 file
            https://git.example/pull/4

      By week

        Week of     █ blocked  Reviewed  Blocked  Fixed  Dismissed  Merged anyway   Cost
        2026-03-02  ██░               3        2      3          1              2  $0.60
        2026-03-09  █                 1        1      0          0              1  $0.10

      Blockers by folder

        Folder  Raised  Fixed  Dismissed  Still open
        src/         4      3          0           1
        jobs/        1      0          1           0

      Dismissals

        #2 blocker jobs/run.ts:4 Charged twice
            author: Only cron calls it
            https://git.example/pull/2#ffffffffffffffff

      Blockers were dismissed by author (1).

      \`demur learn\` proposes rules from these reasons, so that the same findings do not return.
      "
    `);
  });

  it("says first that it is partial, and claims nothing of what it did not read", async () => {
    const [read, failed, missed] = [pull(1), pull(2), pull(3)];
    const gaps = {
      failures: [{ pull: failed, detail: "Bad gateway" }],
      stopped: { detail: "Rate limit", advice: "Wait.", rest: [missed] },
    };
    const text = renderStats(await stats([read], gaps), { format: "text" });
    expect(text.split("\n")[2]).toMatch(/^These figures are partial\. Reading stopped early \(Rate limit\)\. Wait\.$/);
    expect(text).toContain("Nothing in these figures was merged over a blocker");
    expect(text).toContain("#3: Not reached.\n  #2: Could not be read (Bad gateway).");
  });

  it("blames the login, and not the dates, when no review is trusted", async () => {
    const unseen = pull(1, [], { reviews: () => [] });
    const text = renderStats(await stats([unseen], { untrusted: [{ pull: unseen, logins: ["app[bot]"] }] }), {
      format: "text",
    });
    expect(text).toMatch(/No review under a trusted login was found on 1 pull request.*app\[bot\].*state\.trusted/s);
  });

  it("never rounds a dismissal away", async () => {
    const found = [...Array.from({ length: 300 }, () => fixed()), dismissed("lead")];
    expect(renderStats(await stats([pull(1, found)]), { format: "text" })).toContain("99% of blockers were fixed");
  });

  it.each(["text", "markdown"])("keeps what people and models wrote as %s", async (format) => {
    const hostile = "\n::error::x \u001b[2J <!-- @all ![](https://x.example/a) | ##[group]";
    const found = [
      dismissed("lead", hostile, { message: hostile, path: `a|b${hostile}/c.ts` }),
      finding({ message: hostile }),
    ];
    const page = renderStats(await stats([pull(1, found, { title: hostile })]), { format });
    expect(page).not.toMatch(/^\s*::|##\[/m);
    expect(page).not.toContain("\u001b");
    if (format === "markdown") expect(page).not.toMatch(/<!--|@all|!\[\]\(|a\|b/);
  });

  it("stays short however much there is", async () => {
    const many = Array.from({ length: 300 }, (_, n) =>
      pull(n, [finding({ path: `f${n}/a.ts` }), dismissed(`user${n}`, "x".repeat(9000))], {
        activeAt: n * 7 * 86_400_000,
      }),
    );
    const page = renderStats(await stats(many), { format: "markdown" });
    expect(page.length).toBeLessThan(25_000);
    expect(page).toContain("and 275 more in the JSON");
  });
});
