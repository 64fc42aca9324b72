import { describe, expect, it } from "vitest";
import { overridesFrom } from "./overrides.js";
import { parseSettings } from "./parse.js";

const model = (role, name) =>
  `[models.${role}]\nprovider = "openai"\nname = "${name}"\ninput_price = 1\noutput_price = 2\n`;

function pricesOf(toml, flags, env = {}) {
  const parsed = parseSettings(toml, { overrides: overridesFrom(flags, env) });
  if (parsed.kind === "invalid") return parsed.message;
  return Object.values(parsed.settings.models).map(({ input_price, output_price }) => `${input_price}/${output_price}`);
}

describe("prices from outside the file", () => {
  it.each([
    [
      "a model named there too",
      "",
      { model: "openai/new", inputPrice: " 7.5", outputPrice: "$30" },
      ["7.5/30", "7.5/30"],
    ],
    ["the deep model alone", model("deep", "a") + model("triage", "b"), { inputPrice: "0" }, ["0/2", "1/2"]],
    ["the same model in both roles", model("deep", "a") + model("triage", "a"), { outputPrice: 9 }, ["1/9", "1/9"]],
    ["a triage model that plays both", model("triage", "b"), { inputPrice: ".5" }, ["0.5/2", "0.5/2"]],
    ["nothing when blank", model("deep", "a"), { inputPrice: " " }, ["1/2", "1/2"]],
  ])("apply to %s", (_what, toml, flags, prices) => {
    expect(pricesOf(toml, flags)).toEqual(prices);
  });

  it("come from the environment where no input gives them", () => {
    expect(
      pricesOf(model("deep", "a"), { inputPrice: "3" }, { DEMUR_INPUT_PRICE: "4", DEMUR_OUTPUT_PRICE: "5" })[0],
    ).toBe("3/5");
  });

  it.each(["-1", "3,50", "cheap", "0x10"])("cannot be %s", (inputPrice) => {
    expect(pricesOf(model("deep", "a"), { inputPrice })).toMatch(/input_price.*dollars per million tokens/);
  });
});

it("lets a claude-code provider have no address or key", () => {
  expect(parseSettings('[providers.own]\nfamily = "claude-code"\ntimeout_s = 5').kind).toBe("valid");
  expect(parseSettings('[providers.claude-code]\nbase_url = "https://example.com"')).toMatchObject({
    problems: [{ line: 2, message: expect.stringContaining("does not apply") }],
  });
});
