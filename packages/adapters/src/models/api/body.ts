export type RequestBody = Record<string, unknown>;

export function isTable(value: unknown): value is RequestBody {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** A text or a list that is not empty. */
export function isFilled(value: unknown): boolean {
  return (typeof value === "string" || Array.isArray(value)) && value.length > 0;
}

/** Tables merge key by key; any other value is replaced. */
export function merge(base: RequestBody, extra: RequestBody): RequestBody {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(extra)) {
    const old = merged.get(key);
    merged.set(key, isTable(old) && isTable(value) ? merge(old, value) : value);
  }
  return Object.fromEntries(merged);
}

/** `body` less the field at a dotted path, and less any table that this leaves empty. */
export function without(body: RequestBody, path: string): RequestBody {
  const [key = "", ...inner] = path.split(".");
  const { [key]: value, ...rest } = body;
  if (inner.length === 0) return rest;
  if (!isTable(value)) return body;
  const left = without(value, inner.join("."));
  return Object.values(left).some((field) => field !== undefined) ? { ...body, [key]: left } : rest;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
