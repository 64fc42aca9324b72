import type { Marker } from "@demur/marker";
import type { ScopedChange } from "../change/scoped-change.js";
import type { WholeChange } from "../change/whole-change.js";
import type { Debt } from "../notices.js";
import { debtSentence } from "../reports/notices.js";
import type { Coverage, Review } from "../result.js";

export function coverageOf(
  scoped: ScopedChange,
  unread: ReadonlyMap<string, Debt>,
  { waived, waivedBy }: { waived: ReadonlySet<string>; waivedBy?: string },
): Coverage {
  const paths = [...scoped.readable.keys()];
  const reviewed = paths.filter((path) => !unread.has(path));
  const owed = paths.flatMap((path) => {
    const debt = unread.get(path);
    return debt && !waived.has(path) ? [{ path, reason: debtSentence(debt) }] : [];
  });
  const accepted = [...waived].map((path) => ({ path, reason: `waived by ${waivedBy}` }));
  return { reviewed, skipped: [...scoped.skipped, ...accepted], owed };
}

export function filesOf(whole: WholeChange, { readable }: ScopedChange): Review["files"] {
  const changed = new Set(whole.asRead.map(({ path }) => path));
  const skipped = whole.skipped.filter(({ path }) => !readable.has(path));
  return { total: changed.size, reverted: [...readable.keys()].filter((path) => !changed.has(path)), skipped };
}

type Waivers = NonNullable<Marker["waivers"]>;

export function withWaiver(standing: Waivers, { by, files }: { by?: string; files: number }): Waivers {
  if (by === undefined || files === 0) return standing;
  const own = standing.find((each) => each.by === by);
  return [...standing.filter((each) => each !== own), { by, files: files + (own?.files ?? 0) }];
}

export function filesWaived(waivers: Waivers = []): number {
  return waivers.reduce((sum, { files }) => sum + files, 0);
}
