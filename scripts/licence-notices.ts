import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Options } from "tsup";

type NoticePlugin = NonNullable<Options["esbuildPlugins"]>[number];

const NOTICE_FILE = /^(licen[cs]e|notice|copying)\b/i;
const RULE = "-".repeat(80);

/**
 * Writes the licence of every package that went into a bundle next to that bundle, as those licences ask.
 * esbuild-plugin-license doubles the build's CPU time, skips NOTICE files, and lists one version of each package where
 * the Action holds two of undici.
 */
export function licenceNotices(): NoticePlugin {
  return {
    name: "licence-notices",
    setup(build): void {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        if (!metafile) return;
        const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
        const folder = build.initialOptions.outdir ?? "dist";
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), noticesFor(bundled));
      });
    },
  };
}

function noticesFor(files: readonly string[]): string {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = new Set([...packages].map((folder) => noticeOf(resolve(folder))));
  return `${["This bundle holds code from the packages below.", ...[...notices].sort()].join(`\n\n${RULE}\n`)}\n`;
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const stated = `The package holds no licence file. It names ${license}${author ? `, by ${author.name ?? author}` : ""}.`;
  return [`${name} ${version} (${license ?? "see below"})`, ...(texts.length > 0 ? texts : [stated])].join("\n\n");
}
