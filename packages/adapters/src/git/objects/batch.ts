import { DemurError } from "@demur/engine";

export interface GitObject {
  id: string;
  type: string;
  size: number;
  bytes: Buffer;
}

/** Reads the output of `git cat-file --batch`, and keeps the first `maxBytes` of each object. */
export async function* objectsIn(output: AsyncIterable<Buffer>, maxBytes = Infinity): AsyncGenerator<GitObject> {
  let header = "";
  let open: GitObject | undefined;
  let taken = 0;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      if (!open) {
        const end = chunk.indexOf("\n");
        header += chunk.toString("latin1", 0, end < 0 ? chunk.length : end);
        if (end < 0) break;
        const [id = "", type = "", size] = header.split(" ");
        if (!size) throw new DemurError(`The file content ${id} vanished while it was read.\nRun again.`);
        open = { id, type, size: Number(size), bytes: Buffer.allocUnsafe(Math.min(Number(size), maxBytes)) };
        [header, taken, chunk] = ["", 0, chunk.subarray(end + 1)];
      }
      // A line feed follows the content.
      const piece = chunk.subarray(0, open.size + 1 - taken);
      if (taken < open.bytes.length) piece.copy(open.bytes, taken);
      taken += piece.length;
      chunk = chunk.subarray(piece.length);
      if (taken <= open.size) continue;
      yield open;
      open = undefined;
    }
  }
}
