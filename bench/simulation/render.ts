import type { Code, File, Tree } from "./tree.js";

/** A tree as the text that is committed, and where each block is in it. */
export interface Rendering {
  files: RenderedFile[];
  blocks: Block[];
}

export interface RenderedFile extends File {
  id: number;
  lines: string[];
}

export interface Block {
  id: number;
  code: Code;
  file: RenderedFile;
  start: number;
  end: number;
}

export function render(tree: Tree): Rendering {
  // Reverts can bring two files to one path. The later one takes it.
  const byPath = new Map([...tree.files].map(([id, file]) => [file.path, { ...file, id, lines: [] as string[] }]));
  const files = [...byPath.values()];
  const ranked = [...tree.places].sort(([, a], [, b]) => a.rank - b.rank);
  const blocks: Block[] = [];
  for (const file of files) {
    const python = isPython(file);
    file.lines.push(opening(`module${file.id}`, python));
    for (const [id, place] of ranked) {
      const code = place.file === file.id && tree.codes.get(id);
      if (!code) continue;
      const start = file.lines.length + 1;
      file.lines.push(...linesOf(code, python));
      blocks.push({ id, code, file, start, end: file.lines.length });
    }
    file.lines.push(python ? "    return total" : "}");
  }
  return { files, blocks };
}

export function isPython({ path }: File): boolean {
  return path.endsWith(".py");
}

function linesOf({ statements, heading, layout }: Code, python: boolean): string[] {
  if (heading) return [python ? "    return total" : "}", "", opening(statements.join(""), python)];
  const indent = (python ? "    " : "  ").repeat(layout?.indented ? 2 : 1);
  const spaced = statements.map((text) => (layout?.padded ? text.replace("(", "( ").replace(")", " )") : text));
  if (python) return spaced.map((text) => indent + text);
  return (layout?.joined ? [spaced.join("; ")] : spaced).map((text) => `${indent}${text};`);
}

function opening(name: string, python: boolean): string {
  return python ? `def ${name}(order, total):` : `export function ${name}(order, total) {`;
}
