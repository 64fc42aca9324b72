import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { allKeys, schemaAt, settingsJsonSchema } from "./json-schema.js";
import { parseSettings } from "./parse.js";
import { PREDEFINED_PROVIDERS } from "./providers.js";

const read = (path: string) =>
  readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
const schema = settingsJsonSchema();

const rowsUnder = (page: string, heading: string) =>
  page
    .split("\n\n")
    .filter((block) => block.startsWith(`| ${heading} |`))
    .flatMap((table) => table.split("\n").slice(2))
    .map((row) =>
      row
        .replaceAll("`", "")
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );

describe("demur.schema.json", () => {
  it("is what scripts/write-settings-schema.ts would write", () => {
    expect(JSON.parse(read("demur.schema.json"))).toEqual(schema);
  });

  it("describes every key", () => {
    expect(allKeys(schema).filter((path) => !schemaAt(schema, path).description)).toEqual([]);
  });
});

describe("docs/settings.md", () => {
  const page = read("docs/settings.md");

  it("lists every key with its default and its choices, and no other key", () => {
    const rows = new Map(rowsUnder(page, "Key").map(([key, ...cells]) => [key, cells]));
    const keys = allKeys(schema);
    const leaves = keys.filter((path) => allKeys(schemaAt(schema, path)).length === 0);
    const nameOf = (path) =>
      path
        .filter((part) => part !== 0)
        .join(".")
        .replace(/^models\.\w+/, "models.ROLE");

    expect(new Set(rows.keys())).toEqual(new Set(leaves.map(nameOf)));
    for (const path of leaves) {
      const { default: fallback, enum: choices = [] } = schemaAt(schema, path);
      const cells = rows.get(nameOf(path)) ?? [];
      expect(cells[0], nameOf(path)).toBe(JSON.stringify(fallback) ?? "");
      for (const choice of choices) expect(cells.join(), nameOf(path)).toContain(`"${choice}"`);
    }
  });

  it("has only valid examples", () => {
    const examples = Array.from(page.matchAll(/```toml\n(.*?)```/gs), ([, example]) => parseSettings(example));
    expect(new Set(examples.map(({ kind }) => kind))).toEqual(new Set(["valid"]));
  });

  it("shows real messages", () => {
    const parsed = parseSettings('[retrieval]\nmax_round = 2\n[ignore]\npaths = "dist/"');
    expect(parsed.kind === "invalid" && page.includes(parsed.message)).toBe(true);
  });
});

describe("docs/providers.md", () => {
  it("lists the predefined providers", () => {
    expect(rowsUnder(read("docs/providers.md"), "Provider")).toEqual(
      Object.entries(PREDEFINED_PROVIDERS).map(([name, it]) => [name, it.family, it.base_url ?? "", it.key_env ?? ""]),
    );
  });
});
