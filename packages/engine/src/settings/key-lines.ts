import { parse } from "smol-toml";
import type { KeyPath } from "./wording.js";

interface KeyNode {
  line: number;
  children: Map<string | number, KeyNode>;
}

const TOKEN =
  /#[^\n]*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[[\]{},=.\n]|[^\s[\]{},=.#"']+/g;

/**
 * Gives the line of a key, or of the closest table around it that is written, which smol-toml does not keep. The text
 * must be valid TOML. toml-eslint-parser keeps places, but 1.0.3 overflows the stack on a string of 130 KB, half of what
 * a settings file may hold, and loading it would add 10 ms of CPU time to every run, as settings are parsed synchronously.
 */
export function keyLines(text: string): (path: KeyPath) => number | undefined {
  let root: KeyNode | undefined;
  return (path) => {
    root ??= scan(text);
    let closest: KeyNode | undefined;
    for (const part of path) {
      const place = (closest ?? root).children.get(part);
      if (!place) break;
      closest = place;
    }
    return closest?.line;
  };
}

function scan(text: string): KeyNode {
  const root: KeyNode = { line: 1, children: new Map() };
  const open: { place: KeyNode; list: boolean }[] = [];
  let table = root;
  let place = root;
  let reading: "key" | "header" | "list-header" | "value" = "key";
  let line = 1;

  for (const [token] of text.matchAll(TOKEN)) {
    const inside = open.at(-1);
    if (token === "\n") {
      if (!inside) [reading, place] = ["key", table];
    } else if (token === "." || token.startsWith("#")) {
      continue;
    } else if (token === "=") {
      reading = "value";
    } else if (token === "[" && reading !== "value") {
      [reading, place] = [reading === "key" ? "header" : "list-header", root];
    } else if (token === "]" && !inside) {
      if (reading === "list-header") place = child(place, place.children.size, line);
      [reading, table] = ["value", place];
    } else if (token === "]" || token === "}") {
      open.pop();
      reading = "value";
    } else if (token === ",") {
      if (inside && !inside.list) [reading, place] = ["key", inside.place];
    } else if (reading !== "value") {
      // A key beneath a list of tables belongs to the list's newest entry.
      place = child(place.children.get(place.children.size - 1) ?? place, unquote(token), line);
    } else {
      if (inside?.list) place = child(inside.place, inside.place.children.size, line);
      if (token === "[" || token === "{") open.push({ place, list: token === "[" });
      if (token === "{") reading = "key";
    }
    line += token.split("\n").length - 1;
  }
  return root;
}

function child(parent: KeyNode, key: string | number, line: number): KeyNode {
  const place = parent.children.get(key) ?? { line, children: new Map() };
  parent.children.set(key, place);
  return place;
}

function unquote(key: string): string {
  return /^["']/.test(key) ? String(parse(`key = ${key}`).key) : key;
}
