import * as z from "zod";

// The messages below follow the key's name, and never repeat the value, which may be a credential.

export const text = z.string().trim().min(1);

export const shortLine = text.refine(
  (line) => /^[^\p{Cc}\p{Zl}\p{Zp}]{0,60}$/u.test(line),
  "must be one line of at most 60 characters.",
);

/** People write logins as they would mention them. */
export const login = text.overwrite((name) => name.replace(/^@/, ""));

export const patterns = z.array(z.string().overwrite(tidyPattern));

export const httpUrl = z.string().trim().refine(isHttpUrl, 'must be a URL that starts with "https://" or "http://".');

export const environmentName = z
  .string()
  .trim()
  .refine((name) => !looksLikeKey(name), {
    error:
      'seems to hold the key itself. Put the key in an environment variable, write only its name here (key_env = "OPENAI_API_KEY"), and revoke the key if this file was shared.',
    abort: true,
  })
  .regex(/^[A-Za-z_]\w*$/, 'must be the bare name of an environment variable, such as "OPENAI_API_KEY".');

export const filePath = text.refine(
  (path) => /[./\\]/.test(path) || !looksLikeKey(path),
  "seems to hold the key itself. Write the path of a file that holds it, and revoke the key if this file was shared.",
);

export const headerName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the bare name of a header, such as "api-key".');

export const headerValue = z
  .string()
  .trim()
  .regex(/^[\t\x20-\x7e\xa0-\xff]*$/, "must be one line of Latin letters, digits and punctuation to fit in a header.");

/** Left as they were typed, " dist/" and "./dist/" would match nothing, and nothing would say so. */
function tidyPattern(pattern: string): string {
  const trimmed = pattern.endsWith("\\ ") ? pattern.trimStart() : pattern.trim();
  return trimmed.replace(/^(!?)\.\//, "$1/");
}

function isHttpUrl(value: string): boolean {
  return /^https?:\/\/\S+$/i.test(value) && URL.canParse(value);
}

/** Names are made of words. Keys have a vendor's prefix, or a long run in which digits and letters mix. */
export function looksLikeKey(value: string): boolean {
  if (/^(?:sk-|AIza)/.test(value)) return true;
  return value.split(/[^A-Za-z0-9]/).some((run) => run.length >= 20 && /\d/.test(run) && /[a-z]/i.test(run));
}
