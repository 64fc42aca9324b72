import { execFileSync } from "node:child_process";
import * as z from "zod";

const Tag = z.object({
  name: z.string(),
  path: z.string(),
  line: z.number(),
  kind: z.string(),
  language: z.string(),
});
export type CtagsEntry = z.infer<typeof Tag>;

const LANGUAGES = "C,C++,C#,Go,Java,JavaScript,Kotlin,PHP,Python,Ruby,Rust,Sh,TypeScript";
/** Functions, types and macros: what a reviewer asks for by name. Variables and fields are not scored. */
const SCORED =
  /^(?:function|func|method|singletonMethod|generator|class|struct|union|enum|interface|trait|object|type|typedef|typealias|talias|macro)$/;

// Ctags 5.9 has no parser for Swift, so there a line pattern stands in for one.
const SWIFT = [
  "--langdef=PlainSwift",
  "--map-PlainSwift=+.swift",
  "--regex-PlainSwift=/^[ \\t]*([@a-zA-Z_]+ )*func ([A-Za-z_][A-Za-z0-9_]*)/\\2/f,function/",
  "--regex-PlainSwift=/^[ \\t]*([@a-zA-Z_]+ )*(class|struct|enum|protocol|actor|typealias) ([A-Z][A-Za-z0-9_]*)/\\3/t,type/",
  "--regex-PlainSwift=/^[ \\t]*([@a-zA-Z_()]+ )*(let|var|case) ([A-Za-z_][A-Za-z0-9_]*)/\\3/v,variable/",
];

/** Every definition that Universal Ctags sees under a folder. */
export function readTags(root: string): CtagsEntry[] {
  const options = ["--options=NONE", ...SWIFT, `--languages=${LANGUAGES},PlainSwift`, "--links=no", "--fields=+nl"];
  const output = execFileSync("ctags", [...options, "--extras=-{anonymous}", "--output-format=json", "-R", "-f", "-"], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return output
    .split("\n")
    .filter((line) => line.startsWith('{"_type": "tag"'))
    .map((line) => Tag.parse(JSON.parse(line)));
}

export function isScored(tag: CtagsEntry): boolean {
  // Python's methods are "member"s, which elsewhere are fields.
  const isDefinition = SCORED.test(tag.kind) || (tag.language === "Python" && tag.kind === "member");
  return (
    isDefinition && /^[A-Za-z_]\w*$/.test(tag.name) && !/^(?:AnonymousFunction|AnonymousClass|__anon)/.test(tag.name)
  );
}
