/** A notebook's cells, at the lines of its JSON file. */
export interface Notebook {
  /** The source that each line of the file holds: several lines of it where a cell is stored as one string. */
  source: Map<number, string[]>;
  /** The first and last line of each cell's source. */
  cells: { start: number; end: number }[];
}

/** The key of one of a cell's fields, or a string in its value. */
interface CellString {
  field: string;
  /** The offset of the object or list that holds it. */
  holder: number;
  isKey: boolean;
  value: string;
  line: number;
}

/** Where formats 4 and 3 keep a cell's fields. */
const CELL_FIELD = /^(?:worksheets\/\/)?cells\/\/(source|input|cell_type)\/?$/;
const DEEPEST_FIELD = 6;

export function isNotebookPath(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/**
 * Each cell opens with "# %%", as in editors that show notebooks as scripts. Undefined for anything but a well-formed
 * notebook, so that neither a name nor a broken merge can hide what a file holds.
 */
export function readNotebook(path: string, text: string): Notebook | undefined {
  if (!isNotebookPath(path) || !hasCells(text)) return undefined;
  const notebook: Notebook = { source: new Map(), cells: [] };
  const strings = [...cellStringsOf(text)];
  const types = new Map(
    strings.filter(({ field }) => field === "cell_type").map(({ holder, value }) => [holder, value]),
  );
  for (const { holder, isKey, value, line } of strings.filter(({ field }) => field !== "cell_type")) {
    if (isKey) notebook.cells.push({ start: line, end: line });
    const cell = notebook.cells.at(-1);
    if (cell) cell.end = line;
    const type = types.get(holder) ?? "code";
    const source = isKey ? `# %%${type === "code" ? "" : ` [${type}]`}` : value;
    const held = notebook.source.get(line) ?? [];
    for (const each of source.replace(/\r?\n$/, "").split(/\r?\n/)) held.push(each);
    notebook.source.set(line, held);
  }
  return notebook;
}

/** A notebook as a script with the same line numbers, all but its source blanked. Undefined for any other file. */
export function notebookScript(path: string, text: string): string | undefined {
  const source = readNotebook(path, text)?.source;
  if (!source) return undefined;
  const lines = text.trimEnd().split("\n");
  return `${lines.map((_json, index) => source.get(index + 1)?.join(" ⏎ ") ?? "").join("\n")}\n`;
}

/** A file's line as its reader would quote it. For a notebook that is without the JSON around the source. */
export function asQuoted(path: string, line: string): string {
  if (!isNotebookPath(path)) return line;
  return line
    .replace(/^\s*"(.*)",?\s*$/s, "$1")
    .replace(/\\(?:u[\da-fA-F]{4}|["\\/nrt])/g, (sequence) => JSON.parse(`"${sequence}"`))
    .trimEnd();
}

function hasCells(text: string): boolean {
  try {
    const { cells, worksheets } = JSON.parse(text);
    return Array.isArray(cells ?? worksheets);
  } catch {
    return false;
  }
}

/** Walks valid JSON for the sake of its line numbers, which JSON.parse does not keep. */
function* cellStringsOf(text: string): Generator<CellString> {
  /** Each object or list that is open, and the key that an object has reached. */
  const open: { offset: number; key: string }[] = [];
  let isKey = false;
  let line = 1;
  let quote = -1;
  for (const { 0: token, index } of text.matchAll(/\\.|["{}[\],:\n]/g)) {
    if (token === '"' && quote < 0) {
      quote = index;
    } else if (token === '"') {
      const json = text.slice(quote, index + 1);
      const holder = open.at(-1) ?? { offset: 0, key: "" };
      if (isKey) holder.key = JSON.parse(json);
      const field = open.length <= DEEPEST_FIELD && CELL_FIELD.exec(open.map(({ key }) => key).join("/"))?.[1];
      if (field) yield { field, holder: holder.offset, isKey, value: JSON.parse(json), line };
      quote = -1;
    } else if (token === "\n") {
      line++;
    } else if (quote < 0) {
      if (token === "{" || token === "[") open.push({ offset: index, key: "" });
      else if (token === "}" || token === "]") open.pop();
      isKey = token !== ":" && text[open.at(-1)?.offset ?? 0] === "{";
    }
  }
}
