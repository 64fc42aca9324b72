/** A stage, or what a person or an editor adds to the name of a copy. */
const VARIANT =
  "(?:local|dev|development|test|testing|ci|qa|uat|stage|staging|preview|prod|production|live|secrets?|private|" +
  "bak|bk|backup|copy|old|orig|original|new|save|saved|tmp|txt)";
/** `.env` and anything after it. Any other name may be source in a language that nobody listed, so it has to end there. */
const ENV_NAMES = [
  /^\.(?:env|envrc|flaskenv|dev\.vars)(?![a-z])/i,
  new RegExp(`(?:\\.env|^env(?=\\.))(?:[^a-z]*${VARIANT})*[^a-z]*$`, "i"),
];
const TEMPLATE_WORD = /(?<![a-z])(?:examples?|samples?|templates?|tmpl|tpl|dist|schema|j2|jinja2?|erb)(?![a-z])/i;
/** `.env.ts` is a program, and `.env.md` a document. */
const OTHER_SYNTAX =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kts?|scala|groovy|cs|swift|dart|php|[ch](?:pp)?|lua|exs?|p[lm]|sql|tf|nix|mk|ps1|bat|cmd|mdx?|rst|html?|xml|json[c5]?|ya?ml|toml)$/i;

/** Whether a path names a `.env` file or a copy of one, and not an example or a template. */
export function isEnvPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return ENV_NAMES.some((pattern) => pattern.test(name)) && !TEMPLATE_WORD.test(name) && !OTHER_SYNTAX.test(name);
}

/** Whether a shell reads the file, so that whatever follows a value is a command. */
export function isShellScript(path: string, text: string): boolean {
  return /\.envrc[^/]*$|\.(?:ba|z)?sh$/i.test(path) || text.startsWith("#!");
}
