import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import base from "../../tsconfig.base.json" with { type: "json" };
import { ADDED, WIDENED } from "./additions.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = join(HERE, "../..");
const entries = Object.entries(base.compilerOptions.paths)
  .filter(([name]) => !name.startsWith("@demur/testkit"))
  .map(([name, [source]]) => ({
    name,
    today: join(ROOT, source),
    released: join(HERE, "declarations", `${name.slice("@demur/".length).replace("/", "-")}.d.ts`),
  }));

const { options } = ts.convertCompilerOptionsFromJson(
  { ...base.compilerOptions, baseUrl: ".", skipLibCheck: false },
  ROOT,
);
const host = ts.createCompilerHost(options);
host.readFile = (path) => {
  const text = ts.sys.readFile(path);
  if (!path.includes("/compatibility/declarations/")) return text;
  return WIDENED.reduce((result, { union, gains }) => result.replaceAll(union, `${union} | ${gains}`), text);
};
const roots = entries.flatMap(({ today, released }) => [today, released]).filter(existsSync);
const program = ts.createProgram(roots, options, host);
const checker = program.getTypeChecker();

function exportsOf(path) {
  const file = program.getSourceFile(path);
  const symbols = file ? checker.getExportsOfModule(checker.getSymbolAtLocation(file)) : [];
  const targetOf = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  return new Map(symbols.map((symbol) => [symbol.name, targetOf(symbol)]));
}

/** Assignability lets an optional field or argument vanish, though a program that names it would no longer compile. */
function lostMembers(was, now, path, seen = new Set()) {
  const [old, current] = [was, now].map((type) => checker.getNonNullableType(type));
  if (old === current || seen.has(old) || !(old.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
  seen.add(old);
  const within = (a, b, name) => (b ? lostMembers(a, b, `${path}${name}`, seen) : [`${path}${name}`]);
  const typeOf = (symbol) => symbol && checker.getTypeOfSymbol(symbol);
  if (old.objectFlags & ts.ObjectFlags.Reference && checker.getTypeArguments(old).length > 0) {
    return checker.getTypeArguments(old).flatMap((each, at) => within(each, current.typeArguments?.[at], `<${at}>`));
  }
  const [call, callNow] = [old, current].map((type) => type.getCallSignatures()[0]);
  return [
    ...old
      .getProperties()
      .flatMap((each) => within(typeOf(each), typeOf(current.getProperty(each.name)), `.${each.name}`)),
    ...(call?.parameters ?? []).flatMap((each, at) =>
      within(typeOf(each), typeOf(callNow?.parameters[at]), `(${each.name})`),
    ),
    ...(call ? within(call.getReturnType(), callNow?.getReturnType(), "()") : []),
  ];
}

function breaksIn(name, released, today) {
  const isValue = (released.flags & ts.SymbolFlags.Value) !== 0;
  const typeOf = (symbol) => (isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol));
  const [was, now] = [typeOf(released), typeOf(today)];
  return [
    !checker.isTypeAssignableTo(now, was) && `${name} can no longer be used as it was`,
    !isValue && !checker.isTypeAssignableTo(was, now) && `${name} can no longer be built as it was`,
    ...lostMembers(was, now, name).map((member) => `${member} is gone`),
  ].filter(Boolean);
}

describe.each(entries)("$name", ({ name, today, released }) => {
  const [was, now] = [exportsOf(released), exportsOf(today)];

  it("exports what the release did, and what additions.ts lists", () => {
    const expected = [...was.keys(), ...(ADDED[name] ?? [])];
    expect([...now.keys()].sort()).toEqual(expected.sort());
  });

  it.runIf(was.size > 0)("still compiles in a program that was typed against the release", () => {
    const unresolved = program.getSemanticDiagnostics(program.getSourceFile(released));
    expect(unresolved.map(({ messageText }) => messageText)).toEqual([]);
    const breaks = [...was].flatMap(([each, symbol]) => {
      const current = now.get(each);
      return current ? breaksIn(each, symbol, current) : [`${each} is gone`];
    });
    expect(breaks).toEqual([]);
  });
});
