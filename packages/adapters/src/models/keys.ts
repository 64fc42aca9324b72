import { readFile, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { decodeText, type ProviderSettings } from "@demur/engine";
import type { Environment } from "../environment.js";

export type Key =
  | { kind: "found"; value: string /** The variable or file, as the settings name it. */; source: string }
  | { kind: "not-needed" }
  | { kind: "missing"; message: string }
  | { kind: "unusable"; value: string; message: string };

interface KeySources {
  env: Environment;
  root: string;
}

const MAX_KEY_FILE_BYTES = 64 * 1024;

export async function readKey(name: string, provider: ProviderSettings, place: KeySources): Promise<Key> {
  const { key_env: variable, key_file: file } = provider;
  const fromVariable = variable && place.env[variable]?.trim();
  if (variable && fromVariable) return checked(fromVariable, variable);

  const missing = (cause: string, remedy: string): Key => ({
    kind: "missing",
    message: `${cause}, so provider "${name}" cannot be called. ${remedy}`,
  });
  if (!file) return variable ? missing(`${variable} is not set`, "Set it to the API key.") : { kind: "not-needed" };

  const remedy = "Put the API key in that file.";
  try {
    const path = locate(file, place);
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_KEY_FILE_BYTES) return missing(`${file} is not a key file`, remedy);
    const value = decodeText(await readFile(path)).trim();
    return value ? checked(value, file) : missing(`The key file ${file} is empty`, remedy);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return missing(`The key file ${file} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}`, remedy);
  }
}

/** The key file by the name it was given and, if links lead there, by its real one: retrieval must refuse both. */
export async function keyFilePaths(provider: ProviderSettings, place: KeySources): Promise<string[]> {
  if (!provider.key_file) return [];
  const real = (path: string): Promise<string> => realpath(path).catch(() => path);
  const root = resolve(place.root);
  const path = locate(provider.key_file, place);
  return [relativeIfInside(root, path), relativeIfInside(await real(root), await real(path))];
}

function relativeIfInside(root: string, path: string): string {
  const inner = relative(root, path);
  const parts = inner.split(sep);
  return parts[0] === ".." || isAbsolute(inner) ? path : parts.join("/");
}

function locate(file: string, { env, root }: KeySources): string {
  return /^~(?:[/\\]|$)/.test(file)
    ? join(env.HOME || env.USERPROFILE || homedir(), file.slice(1))
    : resolve(root, file);
}

/** `fetch` would refuse such a header too, but with an error that quotes it. */
function checked(value: string, source: string): Key {
  const at = value.search(/[^\x20-\x7e]/);
  if (at === -1) return { kind: "found", value, source };
  const what = /[\r\n]/.test(value.charAt(at)) ? "a line break" : "a character that an HTTP header cannot carry";
  const message = `The key in ${source} has ${what} at position ${at + 1}, so it was not sent. Copy the key again, alone and as plain text.`;
  return { kind: "unusable", value, message };
}
