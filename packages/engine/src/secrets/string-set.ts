/** Shorter strings occur in ordinary text by chance. It is also how many characters the rolling hash spans. */
export const MIN_LENGTH = 8;
/** Longer strings are kept in pieces, which bounds the work at any one place in a text. */
const MAX_LENGTH = 80;

export interface MatchSpan {
  start: number;
  end: number;
}

export interface StringSet {
  /** Ignores a string of fewer than `MIN_LENGTH` characters. */
  add(value: string): void;
  /** Where members stand in `text`, in the order of their ends. Spans may overlap. */
  findIn(text: string): MatchSpan[];
}

/** A set that grows between searches, and searches a text in one pass however many members it has. */
export function createStringSet(): StringSet {
  const members = new Set<string>();
  // Keyed by the hash of a member's last characters, since many begin alike: "github_pat_".
  const lengthsByEnding = new Map<number, Set<number>>();
  // Made for the first member, as most sets stay empty.
  let mayEnd: Uint8Array | undefined;

  function addPiece(piece: string): void {
    let hash = 0;
    for (let i = piece.length - MIN_LENGTH; i < piece.length; i++) hash = roll(hash, piece.charCodeAt(i));
    members.add(piece);
    lengthsByEnding.set(hash, (lengthsByEnding.get(hash) ?? new Set<number>()).add(piece.length));
    mayEnd ??= new Uint8Array(1 << 20);
    mayEnd[fold(hash)] = 1;
  }

  return {
    add(value) {
      if (value.length < MIN_LENGTH) return;
      for (let start = 0; start + MAX_LENGTH < value.length; start += MAX_LENGTH) {
        addPiece(value.slice(start, start + MAX_LENGTH));
      }
      addPiece(value.slice(-MAX_LENGTH));
    },

    findIn(text) {
      const spans: MatchSpan[] = [];
      if (!mayEnd) return spans;
      let hash = 0;
      for (let end = 1; end <= text.length; end++) {
        hash = roll(hash, text.charCodeAt(end - 1));
        if (mayEnd[fold(hash)] === 0) continue;
        for (const length of lengthsByEnding.get(hash) ?? []) {
          if (length <= end && members.has(text.slice(end - length, end))) spans.push({ start: end - length, end });
        }
      }
      return spans;
    },
  };
}

/** Four bits a character, so that the ninth from last has left the 32 bits without being subtracted. */
function roll(hash: number, code: number): number {
  return (hash << 4) ^ code;
}

function fold(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> 12;
}
