// Writes demur.schema.json again after a change to the settings: npx tsx scripts/write-settings-schema.ts
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { settingsJsonSchema } from "../packages/engine/src/settings/json-schema.js";

const target = fileURLToPath(new URL("../demur.schema.json", import.meta.url));
const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

writeFileSync(target, JSON.stringify(settingsJsonSchema(), null, 2));
execFileSync(process.execPath, [biome, "format", "--write", target], { stdio: "inherit" });
