const NOT_ASCII = /[^ -~]/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
// Windows drops dots and spaces from the end of a name, and reads "name::$DATA" as "name".
const WINDOWS_SUFFIX = /(?<=[^/. ])[. ]+(?=\/|$)|::\$[a-z_]+(?=\/|$)/g;

/** One spelling for all the paths that some file system would take for the same file. */
export function fold(path: string): string {
  // Going through upper case joins letters such as "ſ" and "s", which lower case alone keeps apart.
  const lowered = NOT_ASCII.test(path)
    ? path.replace(INVISIBLE, "").normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().normalize("NFC")
    : path.toLowerCase();
  return lowered.replace(WINDOWS_SUFFIX, "");
}

/**
 * Finds the other names that a listed path has where letter case is ignored: "private/a" for "Private/a", when the
 * list holds both directories. Checked out on such a file system, the two are one.
 */
export function twinFinder(paths: Iterable<string>): (path: string) => string[] {
  let spellings: Map<string, string[]> | undefined;
  return (path) => {
    spellings ??= groupSpellings(paths);
    const twins: string[] = [];
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const prefix = path.slice(0, end);
      for (const twin of spellings.get(fold(prefix)) ?? []) if (twin !== prefix) twins.push(twin + path.slice(end));
    }
    return twins;
  };
}

function groupSpellings(paths: Iterable<string>): Map<string, string[]> {
  const seen = new Set<string>();
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const prefix = path.slice(0, end);
      if (seen.has(prefix)) break;
      seen.add(prefix);
      const key = fold(prefix);
      const group = groups.get(key);
      if (group) group.push(prefix);
      else groups.set(key, [prefix]);
    }
  }
  return groups;
}
