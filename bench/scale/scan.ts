import { readFileSync } from "node:fs";
import { createMasker } from "@demur/engine";
import { median, printTable, rounded } from "../figures.js";
import { git } from "../git.js";

const RUNS = 9;
const ROOT = new URL("../../", import.meta.url);

/** The credential scan of this repository's own files, against one pattern that reads the same texts. */
export async function scan(): Promise<void> {
  const paths = git(ROOT.pathname, "ls-files", "-z").split("\0").filter(Boolean);
  const texts = paths.map((path) => readFileSync(new URL(path, ROOT), "utf8"));
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const masker = createMasker([]);
    runs.push({
      scan: await cpuMsOver(texts, masker.learn),
      plain: await cpuMsOver(texts, async (text) => text.match(/\w+/g)),
    });
  }
  printTable([
    {
      "Scan for credentials": `${texts.length} files, ${rounded(texts.join("").length / 2 ** 20)} MB`,
      "CPU, ms": Math.round(median(runs.map((run) => run.scan))),
      "Times splitting them into words": rounded(median(runs.map((run) => run.scan / run.plain))),
    },
  ]);
}

async function cpuMsOver(texts: readonly string[], read: (text: string) => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  for (const text of texts) await read(text);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
