/** A git remote as a URL, also where it is written `user@host:path`. Undefined for one that is on no server. */
export function remoteUrlOf(remote: string | undefined): URL | undefined {
  const spelledOut = remote?.includes("://") ? remote : remote?.replace(/^([^/:]+):\/?/, "ssh://$1/");
  const url = spelledOut && URL.canParse(spelledOut) ? new URL(spelledOut) : undefined;
  return url?.hostname ? url : undefined;
}
