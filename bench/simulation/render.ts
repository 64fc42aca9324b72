import { type Code, type CodeTree, type File, IGNORED_FOLDER, type Slot, TEST_FOLDER } from "./tree.js";

/** A tree as the text that is committed, and where each block is in it. */
export interface Rendering {
  files: RenderedFile[];
  functions: RenderedFunction[];
  blocks: RenderedBlock[];
}

export interface RenderedFile extends File {
  id: number;
  lines: string[];
}

export interface RenderedFunction {
  id: number;
  name: string;
  file: RenderedFile;
  blocks: RenderedBlock[];
}

export interface RenderedBlock {
  id: number;
  code: Code;
  file: RenderedFile;
  within: RenderedFunction;
  start: number;
  end: number;
}

const rendered = new WeakMap<CodeTree, Rendering>();

/** Remembered, so a tree must not change once it has been rendered. */
export function render(tree: CodeTree): Rendering {
  const rendering = rendered.get(tree) ?? renderAnew(tree);
  rendered.set(tree, rendering);
  return rendering;
}

/** The text of each file, by path. */
export function textsOf(tree: CodeTree): Record<string, string> {
  const texts = render(tree).files.map(({ path, lines, crlf }) => [path, [...lines, ""].join(crlf ? "\r\n" : "\n")]);
  return Object.fromEntries(texts);
}

export const isPython = ({ path }: File): boolean => path.endsWith(".py");
export const isIgnored = ({ path }: File): boolean => path.startsWith(IGNORED_FOLDER);
export const isTest = ({ path }: File): boolean => path.startsWith(TEST_FOLDER);

function renderAnew(tree: CodeTree): Rendering {
  // Reverts can bring two files to one path. The later one takes it.
  const byPath = new Map([...tree.files].map(([id, file]) => [file.path, { ...file, id, lines: [] as string[] }]));
  const rendering: Rendering = { files: [...byPath.values()], functions: [], blocks: [] };
  const [functionsOf, blocksOf] = [byParent(tree.functions), byParent(tree.places)];
  for (const file of rendering.files) {
    const python = isPython(file);
    file.lines.push(python ? `import module${file.id}` : `import "./module${file.id}.js";`);
    for (const [id, { name }] of functionsOf.get(file.id) ?? []) {
      const within: RenderedFunction = { id, name, file, blocks: [] };
      if (name) file.lines.push("", python ? `def ${name}(order, total):` : `export function ${name}(order, total) {`);
      for (const [block] of blocksOf.get(id) ?? []) {
        const code = tree.codes.get(block);
        if (!code) continue;
        const start = file.lines.length + 1;
        file.lines.push(...linesOf(code, python, name === ""));
        within.blocks.push({ id: block, code, file, within, start, end: file.lines.length });
      }
      if (name) file.lines.push(python ? "    return total" : "}");
      rendering.functions.push(within);
      rendering.blocks.push(...within.blocks);
    }
  }
  return rendering;
}

function byParent<Item extends Slot>(items: ReadonlyMap<number, Item>): Map<number, [number, Item][]> {
  const groups = new Map<number, [number, Item][]>();
  for (const entry of [...items].sort((a, b) => a[1].rank - b[1].rank)) {
    const { parent } = entry[1];
    groups.set(parent, [...(groups.get(parent) ?? []), entry]);
  }
  return groups;
}

function linesOf({ statements, layout, comment, commentedOut }: Code, python: boolean, isTopLevel: boolean): string[] {
  const indent = isTopLevel ? "" : (python ? "    " : "  ").repeat(layout?.indented ? 2 : 1);
  const sign = python ? "# " : "// ";
  const spaced = statements.map((text) => (layout?.padded ? text.replace("(", "( ").replace(")", " )") : text));
  const lines = python ? spaced : (layout?.joined ? [spaced.join("; ")] : spaced).map((text) => `${text};`);
  if (comment?.ownLine && lines.length > 1) lines.splice(1, 0, sign + comment.text);
  else if (comment) lines[0] += ` ${sign}${comment.text}`;
  return lines.map((line) => indent + (commentedOut ? sign : "") + line);
}
