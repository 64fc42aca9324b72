import { isUtf8 } from "node:buffer";
import type { FileVersion } from "@demur/scope";

const SUBMODULE_MODE = "160000";

export function versionOf(mode: string, id: string): FileVersion {
  if (mode === "100755") return { id, kind: "executable" };
  if (mode === "120000") return { id, kind: "link" };
  return { id, kind: mode === SUBMODULE_MODE ? "submodule" : "file" };
}

/** Makes a path from `Git.fields` readable. One that is not UTF-8 stays as it is: replacing bytes could make two one. */
export function decodePath(raw: string): string {
  if (!/[\x80-\xff]/.test(raw)) return raw;
  const bytes = Buffer.from(raw, "latin1");
  return isUtf8(bytes) ? bytes.toString() : raw;
}

/** A submodule's id names a commit of another repository, so it has no content here. */
export function blobIdOf(version: FileVersion | undefined): string | undefined {
  return version?.kind === "submodule" ? undefined : version?.id;
}

/** The files of a commit, without its submodules. Few of them are ever looked at, so a row is parsed only then. */
export class TreeListing {
  private readonly rowStarts = new Map<string, number>();
  private readonly rows: string;

  /** Takes the output of `git ls-tree -r -z`, whose rows are "100644 blob ID\tPATH". */
  constructor(output: Buffer = Buffer.alloc(0)) {
    const rows = output.toString("latin1");
    this.rows = rows;
    for (let start = 0, end = rows.indexOf("\0"); end >= 0; start = end + 1, end = rows.indexOf("\0", start)) {
      if (rows.startsWith(SUBMODULE_MODE, start)) continue;
      this.rowStarts.set(decodePath(rows.slice(rows.indexOf("\t", start) + 1, end)), start);
    }
  }

  /** In git's order. */
  paths(): string[] {
    return [...this.rowStarts.keys()];
  }

  get(path: string): FileVersion | undefined {
    const start = this.rowStarts.get(path);
    if (start === undefined) return undefined;
    const [mode = "", , id = ""] = this.rows.slice(start, this.rows.indexOf("\t", start)).split(" ");
    return versionOf(mode, id);
  }
}
