import fc from "fast-check";
import { stringify } from "smol-toml";
import { describe, expect, it } from "vitest";
import { noise } from "../secrets/samples.fixture.js";
import { overridesFrom } from "./overrides.js";
import { parseSettings } from "./parse.js";

function valid(content, overrides = {}) {
  const parsed = parseSettings(content, { overrides });
  if (parsed.kind === "invalid") throw new Error(parsed.message);
  return parsed.settings;
}

function complaint(content, overrides = {}) {
  const parsed = parseSettings(content, { overrides });
  if (parsed.kind === "valid") throw new Error("The settings were accepted.");
  return parsed.message;
}

const DEEP = '[models.deep]\nprovider = "openai"\nname = "big"\ninput_price = 3\noutput_price = 15\n';
const TRIAGE = '[models.triage]\nprovider = "openai"\nname = "small"\ninput_price = 1\n';

describe("defaults", () => {
  it("needs no file, and then has no model", () => {
    expect(valid(undefined)).toMatchObject({ profile: "standard", budget: { per_pr_usd: 5, unlimited: false } });
    expect(valid(undefined).models).toEqual({});
  });

  it("keeps the other defaults of a table that sets one key", () => {
    expect(valid("[limits]\ncomments = 0").limits).toEqual({ ...valid("").limits, comments: 0 });
  });

  it("takes a [[paths]] entry that only sets what blocks, even to nothing", () => {
    expect(valid('[[paths]]\nmatch = ["a"]\nblock_on = []').paths).toEqual([
      { match: ["a"], instructions: "", block_on: [] },
    ]);
  });

  it("reads a login that is written as a mention", () => {
    expect(valid('[skip]\nauthors = ["@renovate[bot]"]').skip.authors).toEqual(["renovate[bot]"]);
  });

  it.each([DEEP, TRIAGE])("uses the only model for both roles", (file) => {
    const { deep, triage } = valid(file).models;
    expect(deep?.provider).toBe("openai");
    expect(triage).toEqual(deep);
  });
});

describe("providers", () => {
  it("adjusts a predefined one field by field", () => {
    expect(valid("[providers.anthropic]\ntimeout_s = 30").providers.anthropic).toEqual({
      family: "anthropic",
      base_url: "https://api.anthropic.com",
      key_env: "ANTHROPIC_API_KEY",
      timeout_s: 30,
    });
  });

  it("lets key_file replace a predefined key_env", () => {
    const { key_env, key_file } = valid('[providers.openai]\nkey_file = "~/key"').providers.openai;
    expect([key_env, key_file]).toEqual([undefined, "~/key"]);
  });

  it("takes a new one with only an address, and keeps its query string", () => {
    expect(valid('[providers.lab]\nbase_url = "http://gpu:8080/v1?api-version=1"').providers.lab).toEqual({
      family: "openai",
      base_url: "http://gpu:8080/v1?api-version=1",
      timeout_s: 600,
    });
  });
});

describe("overrides", () => {
  it("names a model with no file, keeping slashes and colons in its name", () => {
    const model = { provider: "openrouter", name: "vendor/big:free" };
    expect(valid(undefined, { model: "OpenRouter/vendor/big:free" }).models).toEqual({ deep: model, triage: model });
  });

  it("keeps the file's prices only for the same model", () => {
    expect(valid(DEEP, { model: "openai/big" }).models.deep?.input_price).toBe(3);
    expect(valid(DEEP + TRIAGE, { model: "openai/small" }).models.deep?.input_price).toBe(1);
    const other = { provider: "openai", name: "other" };
    expect(valid(DEEP, { model: "openai/other" }).models).toEqual({ deep: other, triage: other });
  });

  it("leaves the file's triage model", () => {
    expect(valid(DEEP + TRIAGE, { model: "ollama/x" }).models.triage?.name).toBe("small");
  });

  it("puts a flag before the environment, and the environment before the file", () => {
    const env = { DEMUR_MODEL: "ollama/env", DEMUR_PROFILE: " Quick " };
    const settings = valid(`profile = "deep"\n${DEEP}`, overridesFrom({ model: "ollama/flag", profile: "" }, env));
    expect([settings.models.deep?.name, settings.profile]).toEqual(["flag", "quick"]);
  });

  it.each([
    [{ model: "gpt-5.5" }, /^The model "gpt-5.5" must be written as provider\/name/],
    [{ model: "antropic/big" }, /Did you mean "anthropic"/],
    [{ model: "toString/big" }, /unknown provider "toString"/],
    [{ profile: "thorough" }, /^There is no profile "thorough". Use "quick", "standard" or "deep"/],
  ])("explains %o without blaming the file", (overrides, message) => {
    expect(complaint(DEEP, overrides)).toMatch(message);
  });
});

describe("mistakes", () => {
  it.each([
    ["[retrieval]\n\nmax_round = 2", 3, 'Unknown key "max_round" in [retrieval]. Did you mean "max_rounds"?'],
    ["\n[Limits]", 2, 'Did you mean "limits"?'],
    ["[limits]\nmaxTokens = 1", 2, 'Did you mean "max_tokens"?'],
    ['[limits]\n"max_tokens " = 1', 2, 'Unknown key "max_tokens "'],
    ["[gate]\ncolour = 1", 2, "the keys here are incomplete, keyless"],
    ['[limits]\nprofile = "deep"', 2, "It belongs at the top level"],
    ["max_kb = 1", 1, "It belongs in [retrieval]"],
    ['model = "openai/big"', 1, 'Did you mean "models"?'],
    ['profile = "Deep"', 1, 'Did you mean "deep"?'],
    ['[ignore]\npaths = "dist/, *.lock"', 2, 'write paths = ["dist/", "*.lock"]'],
    ['[block_on]\nseverities = [\n"blocker",\n"error"]', 4, 'must be "blocker", "warning" or "note", not "error"'],
    ['[retrieval]\nenabled = "true"', 2, "must be true or false, without quotes"],
    ["[limits]\nconcurrency = 0", 2, "must be at least 1, not 0"],
    ["[limits]\ncomments = 2.5", 2, "must be a whole number"],
    ["[budget]\nper_pr_usd = inf", 2, "must be a number"],
    ["[budget]\nper_pr_usd = 1\nunlimited = true", 3, "both a cap"],
    ["budget = 2026-01-01", 1, "must be a table"],
    ['[models]\ndeep = "openai/big"', 2, "write [models.deep], then provider and name"],
    ['\n[models.deep]\nprovider = "openai"', 2, 'models.deep.name is missing. Add name = "…"'],
    ['[models.deep]\nname = "x"\nprovider = "mine"', 3, 'unknown provider "mine"'],
    ['[paths]\nmatch = ["a"]', 1, "start each with [[paths]]"],
    ['[[paths]]\nmatch = []\ninstructions = "x"', 2, "must not be empty"],
    ['[[paths]]\nmatch = ["a"]', 1, "does nothing. Add instructions"],
    ['[[paths]]\nmatch = ["a"]\ninstructions = " "', 3, "must not be empty"],
    ['block_on = ["blocker", "warning"]', 1, 'write [block_on], then severities = ["blocker", "warning"]'],
    ['[gate]\nblock_on = ["note"]', 2, "It belongs in a table of its own, [block_on] or in [[paths]]"],
    ['[[paths]]\nmatch = ["a"]\nblock_on = "note"', 3, 'write block_on = ["note"] in the [[paths]] entry'],
    ['[[paths]]\nmatch = ["a"]\n[paths.block_on]\nseverities = ["note"]', 3, 'write block_on = ["note"] in the'],
    ['[[paths]]\nmatch = ["a"]\nseverities = ["note"]', 3, 'Write block_on = ["…"] here'],
    ['[[paths]]\nmatch = ["a"]\nblock_on = ["warnings"]', 3, 'Did you mean "warning"?'],
    ['[skip]\npaths = ["a"]', 2, "It belongs in [ignore]"],
    ["[skip]\ndraft = true", 2, 'Did you mean "drafts"?'],
    ["enabled = true", 1, "It belongs in [retrieval] or in [replies]"],
    ["[limits]\nminutes = 0", 2, "must be more than 0"],
    ["[providers.OpenAI]\ntimeout_s = 9", 1, "write [providers.openai]"],
    ['[providers.x]\nbase_url = "localhost:8080"', 2, "must be a URL"],
    ['[providers.openai]\nkey_env = "$OPENAI_API_KEY"', 2, "bare name of an environment variable"],
    ['[providers.openai]\nkey_env = "A"\nkey_file = "b"', 3, "both key_env and key_file"],
    ['[providers.openai.extra_headers]\n"X Team" = "a"', 2, "bare name of a header"],
    ["[lenses]\ncorrectness = false\nsecurity = false\nperformance = false", 1, "Every lens is off"],
    ["\nprofile = “deep”", 2, "curly quotes"],
    ['profile\u00a0= "deep"', 1, "no-break space"],
    ['```toml\nprofile = "deep"\n```', 1, "Markdown fence"],
    ['profile = "ｄｅｅｐ"', 1, 'Did you mean "deep"?'],
    ["profile = deep", 1, "Text needs quotes"],
    ["profile: deep", 1, "not YAML or JSON"],
    ["[retrieval]\nenabled = True", 2, "Write true or false"],
    ["[budget]\nper_pr_usd = 0,5", 2, "plain number"],
    ['[providers.openai]\nkey_file = "C:\\keys\\a"', 2, "forward slashes"],
    ["[gate]\n[gate]", 2, "already defined"],
    ["[providers.__proto__]", 1, '"__proto__"'],
    ["[providers.openai]\nextra_body = { __proto__ = { a = 1 } }", 2, '"__proto__"'],
  ])("explains %j", (file, line, advice) => {
    const message = complaint(file);
    expect(message).toContain(`.demur.toml, line ${line}: `);
    expect(message).toContain(advice);
  });

  it.each([
    [
      "a comment or a string that looks like it",
      '# [gate]\n[[paths]]\nmatch = ["]"]\ninstructions = """\n[gate]\nx = 1"""\n[gate]\nx = 1',
      8,
    ],
    [
      "the second of a list of tables",
      '[[paths]]\nmatch = ["a"]\ninstructions = "a"\n[[paths]]\nmatch = ["b"]\nx = 1',
      6,
    ],
    ["inline tables", 'paths = [\n{ match = ["a"], instructions = "a" },\n{ match = ["a"], x = 1 },\n]', 3],
    ["dotted and quoted keys", "limits.comments = 1\n'limits' . \"\\u0078\" = 1", 2],
  ])("finds the line of an unknown key among %s", (_what, file, line) => {
    expect(complaint(file)).toContain(`line ${line}: Unknown key "x"`);
  });

  it.each([
    '[providers.openai]\nkey_env = "%s"',
    '[providers.openai]\nkey_env = "sk-proj-%s"',
    '[providers.openai]\nkey_file = "%s"',
    '[providers.openai]\napi_key = "%s"',
    '[providers.openai]\nbase_url = "me:%s@acme.io"',
    "[providers.openai]\nkey_env = %s",
    'profile = "%s"',
    "%s = 1",
  ])("refuses %j without repeating the key", (file) => {
    expect(complaint(file.replace("%s", noise(32)))).not.toContain(noise(32).slice(0, 8));
  });

  it("reports several at once, under the name that it is given", () => {
    expect(parseSettings("a = 1\nb = 2", { source: "ci.toml" })).toMatchObject({
      problems: [{ line: 1 }, { line: 2 }],
      message: expect.stringMatching(/^ci.toml, line 1: .*\nci.toml, line 2: /),
    });
  });

  it("refuses more than 256 KB", () => {
    expect(valid("#".repeat(256 * 1024)).profile).toBe("standard");
    expect(complaint(`#${"é".repeat(128 * 1024)}`)).toContain("limit of 256 KB");
  });

  it.each([`a = ${"[".repeat(100_000)}`, `${"a.".repeat(100_000)}a = 1`, `a = """${"\\t".repeat(120_000)}"""`])(
    "survives deep nesting and long values (%#)",
    (file) => expect(complaint(file).length).toBeLessThan(500),
  );

  it("never throws, whatever the bytes or the table", () => {
    const key = fc.constantFrom(
      "providers",
      "models",
      "deep",
      "name",
      "paths",
      "match",
      "limits",
      "base_url",
      "a b",
      "0",
    );
    const values = [fc.string(), fc.integer(), fc.boolean()];
    const file = fc.oneof(fc.uint8Array(), fc.object({ key, values }).map(stringify));
    fc.assert(
      fc.property(file, (content) => {
        const parsed = parseSettings(content);
        if (parsed.kind === "invalid") expect(parsed.message).toMatch(/^\.demur\.toml, line \d+: /);
      }),
      { seed: 1, numRuns: 80 },
    );
  });
});

describe("files as people save them", () => {
  const clean = `# café\nprofile = "deep"\n[[paths]]\nmatch = ["/src/"]\ninstructions = """\nPrüfe\nalles."""\n${DEEP}`;

  it.each([
    ["a byte order mark", Buffer.from(`\uFEFF${clean}`)],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le").swap16()],
    ["a Latin-1 comment", Buffer.concat([Buffer.from("# caf\xe9\n", "latin1"), Buffer.from(clean)])],
    ["white space around values", clean.replace('"big"', '" big "').replace('"/src/"', '" /src/ "')],
    ["./ before a pattern", clean.replace("/src/", "./src/")],
  ])("reads %s as the clean file", (_how, content) => {
    expect(valid(content)).toEqual(valid(clean));
  });

  it.each([
    ["curly quotes in a Windows code page", Buffer.from("profile = \x93deep\x94", "latin1")],
    ["UTF-16 with no mark", Buffer.from(clean, "utf16le")],
  ])("names the encoding as the cause for %s", (_what, content) => {
    expect(complaint(content)).toContain("Save it as UTF-8");
  });
});
