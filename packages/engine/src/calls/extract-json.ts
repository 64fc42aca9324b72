const OPENING_THOUGHT = /^\s*<(think|thinking|thought|reasoning)>/i;
/** Some chat templates write the opening tag themselves. No JSON string can hold the line break after this one. */
const CLOSING_THOUGHT = /<\/think>\r?\n/i;
const FENCED = /^```\w*\s([\s\S]*)```$/;
/** A field that every finding has, in JSON or in an imitation of it. */
const FINDING_FIELD = /["']severity["']\s*:\s*["']\s*(?:blocker|warning|note)/i;

/**
 * The JSON object that a reply gives as its answer: the one with a list under `key`. Fences and prose around it are
 * passed over. Undefined unless it is certain which object is meant.
 */
export function extractJson(reply: string, key: string): object | undefined {
  const text = withoutThought(reply).trim();
  const bare = FENCED.exec(text)?.[1] ?? text;
  const whole = parse(bare);
  if (Array.isArray(whole)) return whole.length > 0 ? { [key]: whole } : undefined;

  const spans = whole === undefined ? objectSpans(text) : [bare];
  const candidates = spans.filter((span) => span.toLowerCase().includes(`"${key}"`)).map(parse);
  const answer = candidates.at(-1);
  if (typeof answer !== "object" || answer === null) return undefined;

  // A draft that is empty, or a mere sketch, is thinking aloud. Any other disagreement could hide a finding.
  const listOf = (candidate: unknown): string | undefined => JSON.stringify(withPlainKeys(candidate)[key]);
  const final = listOf(answer);
  if (final === "[]" && showsEntries(text, spans, key)) return undefined;
  const harmless = final === "[]" ? [final] : [final, "[]", undefined];
  return candidates.every((candidate) => harmless.includes(listOf(candidate))) ? answer : undefined;
}

/** Whether a reply has entries that parsing loses: under the first of two equal keys, or in a form that is not JSON. */
function showsEntries(text: string, spans: readonly string[], key: string): boolean {
  return new RegExp(`"${key}":\\[\\{`, "i").test(spans.join("").replace(/\s+/g, "")) || FINDING_FIELD.test(text);
}

/** `startLine`, `Start_Line` and `START_LINE` all mean `start_line`. */
export function withPlainKeys(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null) return {};
  const plain = (key: string): string => key.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [plain(key), each]));
}

function withoutThought(reply: string): string {
  const tag = OPENING_THOUGHT.exec(reply)?.[1];
  const closing = (tag ? new RegExp(`</${tag}>`, "i") : CLOSING_THOUGHT).exec(reply);
  if (closing) return reply.slice(closing.index + closing[0].length);
  return tag ? "" : reply;
}

/** Each outermost `{"…}` in one pass. One that never closes runs to the end, and so fails to parse. */
function objectSpans(text: string): string[] {
  const spans: string[] = [];
  const opening = /\{\s{0,200}"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, match.index);
    spans.push(text.slice(match.index, opening.lastIndex));
  }
  return spans;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

function parse(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // Parsing takes any depth, but later steps recurse. Serializing throws on what would overflow their stack.
    JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}
