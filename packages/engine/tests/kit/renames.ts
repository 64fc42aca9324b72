import type { FileChange, FileVersion } from "@demur/scope";

/** As `git diff -M` does: a deleted and an added file are one once half of the larger is in both, the likest first. */
export function joinRenames(changes: FileChange[], textOf: (version?: FileVersion) => string): FileChange[] {
  const deleted = changes.filter(({ after }) => !after);
  const added = changes.filter(({ before }) => !before);
  const pairs = deleted.flatMap((from) =>
    added.map((to) => ({
      from,
      to,
      likeness: from.before?.id === to.after?.id ? 2 : sharedPart(textOf(from.before), textOf(to.after)),
    })),
  );
  const sources = new Map<FileChange, FileChange>();
  const taken = new Set<FileChange>();
  for (const { from, to } of pairs.filter(({ likeness }) => likeness >= 0.5).sort((a, b) => b.likeness - a.likeness)) {
    if (taken.has(from) || sources.has(to)) continue;
    taken.add(from);
    sources.set(to, from);
  }
  return changes
    .filter((change) => !taken.has(change))
    .map((change) => {
      const source = sources.get(change);
      return source ? { ...change, oldPath: source.path, before: source.before } : change;
    });
}

function sharedPart(before: string, after: string): number {
  const left = new Map<string, number>();
  for (const line of before.split(/(?<=\n)/)) left.set(line, (left.get(line) ?? 0) + 1);
  let shared = 0;
  for (const line of after.split(/(?<=\n)/)) {
    const count = left.get(line) ?? 0;
    if (count === 0) continue;
    left.set(line, count - 1);
    shared += line.length;
  }
  return shared / Math.max(before.length, after.length, 1);
}
