import { expect, it } from "vitest";
import { withoutComments } from "./index.js";

it.each([
  ["a.ts", 'f("// a") // b', 'f("// a")     '],
  ["a.ts", "a /* b\nc */ d", "a     \n     d"],
  ["a.py", 'f("#") # b', 'f("#")    '],
  ["a.sql", "a -- b", "a     "],
  ["a.yaml", "a: 1 # b", "a: 1    "],
  ["a.html", "<a><!-- b --></a>", "<a>          </a>"],
  ["a.txt", "a // b # c", "a // b # c"],
])("in %s blanks only the comments of %j, so that lines and columns stay", (path, text, code) => {
  expect(withoutComments(path, text)).toBe(code);
});

// What stands between « and » is to be blanked, and nothing else.
it.each([
  ["a.py", "def f():\n    «\"\"\"Checked\n    upstream.\"\"\"»\n    «r'''x'''»  «# y»\n    go()\n"],
  ["a.py", 'run(\n    """select 1"""\n)\nq = """a"""\nq = \\\n  """b"""\n"""c""".strip()\n'],
  ["a.c", "a();\n«#if 0\n#ifdef X\nb();\n#endif\nc();\n#endif»\nd();\n«#if 0\ne();\n»#else\nf();\n#endif\n"],
  ["a.tsx", "x = <p onClick={() => {\n  go(); «// safe»\n}}>«{/* safe */}» // text</p>;\ntry {} catch {«/* a */»}"],
  ["a.vue", "<p>«<!-- a -->»</p>\n<script>go() «// b»\n</script>"],
  ["a.php", '<a href="<?= $x «/* a */» ?>">\n'],
  ["run", "#!/bin/sh -e\ngo «#a»\n"],
  ["Makefile", "all:\n\trm -- $(X) /* «#safe»\n\tgo\n"],
  ["Dockerfile.dev", "«#safe»\nRUN rm -rf /* && git checkout -- a\n"],
  ["a.tf", 'acl = "a#b" «#safe»\n'],
  ["a.pl", "$a = $b // $#c; «#safe»\n"],
  ["a.sql", "select '--', 'it''s'; «--safe»\n"],
  ["a.ini", "a = b;c «; safe»\n"],
  ["a.ps1", '«<# a\nb #>» rm "c:\\" «#safe»\n'],
  ["a.bat", "«REM safe»\necho rem\n"],
  ["a.clj", '(f ";" \\;) «; safe»\n'],
  ["a.css", "a { b: url(//c);«/* safe */» }"],
  ["a.scala", "f(a -- b)«//safe»\n"],
  ["a.html", "<p>{{ a | safe }}«{# checked #}»</p>"],
  ["a.html", "{{!open}}«{{! checked }}»"],
  ["a.blade.php", "<p>{!! $a !!}«{{-- checked --}}»</p>"],
  ["a.erb", "<%= raw a %>«<%# checked %>»"],
])("in %s tells what has no effect in %j", (path, marked) => {
  const blanked = marked.replace(/«([^»]*)»/g, (_, inert) => inert.replace(/./g, " "));
  expect(withoutComments(path, marked.replace(/[«»]/g, ""))).toBe(blanked);
});
