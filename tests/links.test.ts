import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../scripts/workspace.mjs";

const pages = execFileSync("git", ["ls-files", "-z", "*.md"], { cwd: ROOT, encoding: "utf8" }).split("\0").slice(0, -1);

const proseOf = (file: string) => readFileSync(file, "utf8").replace(/^ *```.*?^ *```/gms, "");

/** As GitHub derives them from headings. */
const anchorsOf = (file: string) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(file: string): string[] {
  const prose = proseOf(file).replace(/`[^`]*`/g, "");
  const links = Array.from(prose.matchAll(/\]\(([^)\s]+)\)|<img src="([^"]+)"/g), ([, link, image]) => link ?? image);
  return links.filter((link) => !/^[a-z]+:/.test(link));
}

function resolves(file: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(file), path) : file;
  if (!existsSync(target)) return false;
  return !anchor || anchorsOf(target.endsWith(".md") ? target : join(target, "README.md")).includes(anchor);
}

it("finds what every relative link in the repository's Markdown points to", () => {
  const links = pages.flatMap((page) => linksOf(join(ROOT, page)).map((link) => ({ page, link })));
  expect(links).toContainEqual({ page: "README.md", link: "CONTRIBUTING.md" });
  expect(links.filter(({ page, link }) => !resolves(join(ROOT, page), link))).toEqual([]);
});
