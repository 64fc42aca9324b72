import { describe, expect, it } from "vitest";
import { parseSettings } from "../src/index.js";
import { filler, PullRequest } from "./kit/index.js";

const PROVIDER = '[providers.org]\nbase_url = "https://llm.example.com/v1"\n';
const MODEL = '[models.deep]\nprovider = "org"\nname = "big"\n';

const sharing = (text, file?) => ({
  settings: parseSettings(file, { overrides: { shared: [{ source: "DEMUR_SETTINGS", text }] } }).settings,
});

describe("a change to the settings file", () => {
  it("may use a provider of the shared settings", async () => {
    expect((await new PullRequest().push({ ".demur.toml": MODEL }, sharing(PROVIDER))).verdict).toBe("approve");
  });

  it("is blocked if it takes away a provider that they use", async () => {
    const pull = new PullRequest({ ".demur.toml": PROVIDER });
    const { findings } = await pull.push({ ".demur.toml": "# none\n" }, sharing(MODEL, PROVIDER));
    expect(findings).toMatchObject([{ blocking: true, start: 1, message: expect.stringContaining("DEMUR_SETTINGS") }]);
  });
});

it("reviews everything again when the shared settings change what is read, but not when a value moves there", async () => {
  const pull = new PullRequest({}, "lenses.style = true");
  await pull.push({ "a.ts": filler("a", 1) });
  expect((await pull.review(sharing("lenses.style = true"))).scope.reason).toBe("since-last-review");
  expect((await pull.review(sharing("lenses.style = false"))).scope.reason).toBe("settings-changed");
});
