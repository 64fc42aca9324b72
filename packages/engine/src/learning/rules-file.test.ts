import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readGuidelineFiles } from "../change/guideline-files.js";
import { withRules } from "./rules-file.js";

const URL = "https://forge.test/acme/shop/pull/8#discussion_r1";
const HEADING = "## Rules from dismissed findings";
const LINE = `- In \`/jobs/\`: Trust cron. ([#8](${URL}))`;

function rule(instruction = "Trust cron.") {
  return { match: ["/jobs/"], instruction, sources: [{ url: URL, pull: { name: "#8" } }] };
}

function written(instruction) {
  return /^- In `\/jobs\/`: (.*) \(\[#8\S+\n$/.exec(withRules("", [rule(instruction)]).slice(HEADING.length + 2))[1];
}

describe("withRules", () => {
  it.each([
    ["nothing", "", `${HEADING}\n\n${LINE}\n`],
    ["no final newline", "Be kind.", `Be kind.\n\n${HEADING}\n\n${LINE}\n`],
    ["CRLF and a BOM", "\ufeff# Ours\r\n", `\ufeff# Ours\r\n\r\n${HEADING}\r\n\r\n${LINE}\r\n`],
    ["a bare heading", `\ufeff${HEADING}`, `\ufeff${HEADING}\n\n${LINE}\n`],
    ["earlier rules", `${HEADING}\n\n- Old.\n\n## Web\n`, `${HEADING}\n\n${LINE}\n- Old.\n\n## Web\n`],
    ["an emptied section", `# A\r\n#${HEADING}\r\n## B`, `# A\r\n#${HEADING}\r\n\r\n${LINE}\r\n\r\n## B`],
  ])("adds to a file with %s, and only once", (_what, before, after) => {
    expect(withRules(before, [rule(), rule("trust  CRON")])).toBe(after);
    expect(withRules(after, [rule()])).toBe(after);
  });

  it.each([
    ["A `@Cached` get_user(id) gives a < b.", "A `@Cached` get_user(id) gives a < b."],
    ["Trust @Cached, List<T> and __init__.", "Trust `@Cached`, `List<T>` and `__init__`."],
    ["One.\n\n# Two\n@docs/a.md ![x](y.png)", "One. # Two `@docs/a.md` `![x](y.png)`"],
    ["入力は@Validで検証済み。", "入力は`@Valid`で検証済み。"],
  ])("writes %j so that it reads as it was meant", (instruction, line) => {
    expect(written(instruction)).toBe(line);
  });

  it("adds words that a rule for other paths has, but not those that hold everywhere", () => {
    const [jobs, reports] = [rule("Trust cron. Still report fetched data."), { ...rule(), match: ["/reports/"] }];
    const both = withRules("", [jobs, reports]);
    expect(both.match(/^- In/gm)).toHaveLength(2);
    expect(withRules(withRules("", [jobs]), [reports])).toContain("In `/reports/`");
    expect(withRules(both, [jobs, reports])).toBe(both);
    expect(withRules("Trust *cron*!", [reports])).toBe("Trust *cron*!");
  });

  it("lets no instruction import a file, open a comment or be added twice", async () => {
    const piece = fc.constantFrom(..."`|``|```| |\n|\r|@|@a.md|a.md|<!--|-->|\\|(|*|.|é|http://a.b/".split("|"));
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 12 }), async (pieces) => {
        const rules = [rule(`x${pieces.join("")}`)];
        const text = withRules("", rules);
        const tree = {
          list: async () => ["REVIEW.md", "a.md"],
          linkTarget: async () => undefined,
          read: (paths) => paths.map((path) => ({ path, bytes: Buffer.from(text) })),
        };
        const { byPath } = await readGuidelineFiles(tree, ["REVIEW.md"], { isIgnored: () => false });
        expect(byPath.get("REVIEW.md")).toHaveLength(1);
        expect(written(rules[0].instruction)).not.toContain("<!--");
        expect(withRules(text, rules)).toBe(text);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
