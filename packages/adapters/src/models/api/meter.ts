import { MAX_REPLY_BYTES } from "../reply.js";

/** Breaks off a body that is too large: one document or event over the limit on a reply, or a stream over `maxBytes`. */
export class Meter {
  overflowed = false;
  #bytes = 0;
  #bytesAtLastEvent = 0;

  constructor(private readonly maxBytes: number) {}

  /** The bytes counted are already inflated. */
  bound(response: Response): Response {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, controller) => {
        this.#bytes += chunk.length;
        this.overflowed = this.#bytes > Math.min(this.maxBytes, this.#bytesAtLastEvent + MAX_REPLY_BYTES);
        if (this.overflowed) throw new RangeError("The reply is too large.");
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter), { status: response.status, headers: response.headers });
  }

  /** An event has ended. */
  mark(): void {
    this.#bytesAtLastEvent = this.#bytes;
  }
}
