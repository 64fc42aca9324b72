import { codeOnly, outline } from "@demur/outline";
import { expect, it } from "vitest";
import { focus } from "./focus.js";

const focused = (path, text) => focus(path, text, codeOnly(path, text), [text.indexOf("wanted")]);
const wanted = (path, text) => outline(path, text).filter(({ name }) => name === "wanted");

it.each([
  ["a.c", "int a;\n\nint other(void)\n{\n\tx();\n\n\ty();\n}\n\n/* Why. */\nint wanted(void)\n{\n}\n\n"],
  ["A.java", "class A {\n  int a;\n\n  void other() {\n  }\n\n  /** Why. */\n  void wanted() {\n  }\n\n}\n"],
  ["a.cs", "using X;\n\nnamespace Shop;\n\nclass other {\n}\n\nclass wanted {\n}\n"],
  ["a.c", "int a;\n\n#if A\nint b;\n\nint other;\n\n#endif\nint c;\n\nint wanted;\n"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the text is source code
  ["a.ts", "let a;\n\nlet other;\n\nconst b = `${a}\n\n`;\nfunction wanted() {\n}\n"],
])("leaves other statements of %s out, and outlines the wanted one as before", (path, text) => {
  expect(focused(path, text)).not.toContain("other");
  expect(wanted(path, text)).toHaveLength(1);
  expect(wanted(path, focused(path, text))).toEqual(wanted(path, text));
});

it("leaves alone a language whose structure lies in its indentation", () => {
  const text = "a = {\n}\n\nclass A:\n    b = {\n    }\n\n    def wanted(self):\n        pass\n";
  expect(focused("a.py", text)).toBe(text);
});
