// `npm run release:version`: turns the changesets into new versions and changelogs.
import { readFileSync, writeFileSync } from "node:fs";
import { run } from "./workspace.mjs";

run("changeset version", "inherit");

// The root stands for the command when it is packed, but changesets does not count it among the packages.
const { version } = JSON.parse(readFileSync("apps/cli/package.json", "utf8"));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync("package.json", JSON.stringify({ ...manifest, version }, null, 2));
run("biome format --write .", "inherit");
