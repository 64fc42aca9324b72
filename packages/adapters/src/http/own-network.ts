import { BlockList, isIP } from "node:net";

const LOOPBACK = blockOf(["127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128"]);
/** 100.64.0.0/10 is where Tailscale and other private overlays put their machines. */
const PRIVATE = blockOf([
  ...["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"],
  ...["fc00::/7", "fe80::/10"],
]);
/** A name of one label, or under a suffix that public DNS does not serve. */
const PRIVATE_NAME = /^[^.:]+\.?$|\.(?:local|localdomain|internal|lan|home|corp|home\.arpa|svc|ts\.net)\.?$/;

export function isOwnMachine({ hostname }: URL): boolean {
  return /(?:^|\.)localhost\.?$/.test(hostname) || holds(LOOPBACK, hostname);
}

/** By the address as it is written: no name is looked up. */
export function isOwnNetwork(url: URL): boolean {
  return isOwnMachine(url) || holds(PRIVATE, url.hostname) || PRIVATE_NAME.test(url.hostname);
}

function holds(block: BlockList, hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, "");
  return isIP(address) !== 0 && block.check(address, versionOf(address));
}

function blockOf(subnets: readonly string[]): BlockList {
  const block = new BlockList();
  for (const [address = "", prefix] of subnets.map((subnet) => subnet.split("/")))
    block.addSubnet(address, Number(prefix), versionOf(address));
  return block;
}

function versionOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
