import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { demur } from "../command.js";
import type { Daemon } from "../daemon.js";
import { MODEL_SERVERS, settingsFor } from "./servers.js";
import { branchAdding, linesOfCode } from "./shop.js";
import { tinyModel } from "./tiny-model.js";
import { startWitness } from "./witness.js";

const RETRIEVAL = "[retrieval]\nenabled = true\n";

describe.each(Object.keys(MODEL_SERVERS))("%s, with a window of 4,096 tokens that demur does not know", (name) => {
  let server: Daemon;
  beforeAll(async () => {
    server = await MODEL_SERVERS[name](await tinyModel({ context_requests: ["file:src/ledger.ts"] }), 4_096);
  });
  afterAll(() => server?.stop());

  async function review(lines: string[], settings = "") {
    const [witness, repo] = [await startWitness(server), branchAdding({ "src/pay.ts": lines })];
    onTestFinished(() => witness.stop().finally(repo.remove));
    repo.git("checkout", "--quiet", "main");
    repo.commit({ "src/ledger.ts": linesOfCode("ledger", 120).join("\n") });
    repo.git("rebase", "--quiet", "main", "feature");
    repo.write({ ".git/demur.toml": settingsFor(witness.url) + settings });
    const { code, stdout } = await demur(repo.dir, "review", "main..HEAD", "--config=.git/demur.toml", "--format=json");
    return { witness, code, ...JSON.parse(stdout) };
  }

  it.each([130, 160, 220, 600])("approves %i lines only if it read each", async (count) => {
    const lines = linesOfCode("card", count);
    const { witness, code, coverage } = await review(lines);
    expect(witness.calls[0].outcome).not.toBe("read");
    const isOwed = coverage.owed.some(({ path }) => path === "src/pay.ts");
    expect(isOwed || witness.unread(lines).length === 0).toBe(true);
    expect(code).toBe(isOwed ? 2 : 0);
  });

  it("does not approve on a retrieval round that overflowed", async () => {
    const lines = linesOfCode("card", 40);
    const { witness, code } = await review(lines, RETRIEVAL);
    const outcomes = witness.calls.map(({ outcome }) => outcome);
    if (name === "Ollama") {
      expect([outcomes.slice(0, 2), code]).toEqual([["read", "cut"], 2]);
      return;
    }
    // A round that is refused is made again, with the diff and without what was attached.
    expect([outcomes, code]).toEqual([["read", "refused", "read"], 0]);
    const again = witness.calls[2].messages.join("\n");
    expect(lines.filter((line) => !again.includes(line))).toEqual([]);
    expect(again).toContain("file:src/ledger.ts: unavailable");
  });
});
