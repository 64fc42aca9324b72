// What every host reads from a remote, the environment and a command's operand.
import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";

export interface AddressClues {
  env: Environment;
  /** Of the clone that the command runs in, if any. */
  originUrl?: string;
}

/** A git remote as a URL, also where it is written `user@host:path`. Undefined for one that is on no server. */
export function remoteUrlOf(remote: string | undefined): URL | undefined {
  const spelledOut = remote?.includes("://") ? remote : remote?.replace(/^([^/:]+):\/?/, "ssh://$1/");
  const url = spelledOut && URL.canParse(spelledOut) ? new URL(spelledOut) : undefined;
  return url?.hostname ? url : undefined;
}

export function webUrlOf(text: string): URL | undefined {
  return /^https?:/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** Reads `7` or `#7`. */
export function numberIn(target: string): number | undefined {
  return /^#?[1-9]\d{0,8}$/.test(target) ? Number(target.replace("#", "")) : undefined;
}

/** The server that a variable names, without a slash at its end. */
export function urlIn(env: Environment, name: string): string | undefined {
  const value = env[name]?.trim();
  if (!value) return undefined;
  // People write a bare host name, as some hosts' own tools take one.
  const url = webUrlOf(value.includes("://") ? value : `https://${value}`);
  if (!url) throw new DemurError(`${name} is not a URL.\nSet it to the form https://HOST, or https://HOST/PREFIX.`);
  return url.origin + url.pathname.replace(/\/$/, "");
}

export function tokenIn(env: Environment, name: string): string | undefined {
  const token = env[name]?.trim();
  // fetch would refuse the header with an error that repeats the token.
  if (token && !/^[!-~]+$/.test(token)) {
    throw new DemurError(`${name} holds a space or a character that no token has.\nCopy the token again.`);
  }
  return token || undefined;
}
