// What a model's name tells about it. Names are matched anywhere, since gateways and clouds put their own in front.

/** A name that is not known may be a model that reasons, so it is asked to. */
export function cannotReason(name: string): boolean {
  return /gpt-(?:3|4)|gpt-[\d.]+-chat|o1-(?:mini|preview)|claude-(?:2|instant|3(?![-.]7))|gemini-(?:1|2\.0)|gemma-[23]/i.test(
    name,
  );
}

/** From gpt-5.6, a request may mark what to cache, and writing to the cache costs extra. */
export function marksCache(name: string): boolean {
  return versionIn(name, /gpt-(\d)(?:\.(\d+))?(?!\d)/i) >= 506;
}

export function isClaude(name: string): boolean {
  return /claude/i.test(name);
}

/** Claude Code pays for these with usage credits, without asking. "best" is its name for the most able model. */
export function billsCredits(name: string): boolean {
  return /fable|mythos|^best$|\[1m\]/i.test(name);
}

export function claudeThinking(name: string): "by-budget" | "when-asked" | "by-default" {
  const version = versionIn(name, /claude-(?:[a-z]+-)?(\d)(?:[-.](\d{1,2}))?(?!\d)/i);
  return version < 406 ? "by-budget" : version >= 500 ? "by-default" : "when-asked";
}

/** 4.6 as 406, and NaN where the name holds none. */
function versionIn(name: string, pattern: RegExp): number {
  const [, major, minor = 0] = pattern.exec(name) ?? [];
  return Number(major) * 100 + Number(minor);
}
