// The forges that the command knows, and which of them an operand or a clone means.
import type { Forge, ForgeArchive } from "@demur/adapters/forge";
import * as gitea from "@demur/adapters/gitea";
import * as github from "@demur/adapters/github";
import * as gitlab from "@demur/adapters/gitlab";
import { DemurError } from "@demur/engine";
import { mendable } from "../output/failure.js";
import type { Session } from "../session.js";

export type HostName = "github" | "gitlab" | "gitea";

interface Whence extends Pick<Session, "env" | "signal"> {
  originUrl?: string;
}

interface KnownHost {
  /** `name` is as in `acme/shop#7`. */
  open(target: string | undefined, from: Whence, publish?: boolean): Promise<{ forge: Forge; name: string }>;
  /** Undefined if origin names no repository there. */
  archive(from: Whence): Promise<ForgeArchive | undefined>;
}

const SSH_ALIAS = /^(?:ssh:\/\/)?(?:[^@/]+@)?(?!github)[\w-]+[:/](?!\/\/)/;

export const HOSTS: Record<HostName, KnownHost> = {
  github: {
    async open(target = "", from) {
      const address = github.locatePullRequest(target, from);
      const { serverUrl } = address.host;
      if (target.includes("://") && serverUrl !== github.hostFrom(from.env).serverUrl) {
        throw new DemurError(
          `${serverUrl} is known only from that URL, so it was sent no token.\n` +
            `If it is your GitHub Enterprise server, set GITHUB_SERVER_URL=${serverUrl}.`,
        );
      }
      const token = await github.findToken(address.host, from.env).catch((error: unknown) => {
        if (target.includes("://") || hostOfOrigin(from)) throw error;
        const otherwise = `If it is a Gitea or a Forgejo, set GITEA_SERVER_URL=${serverUrl} and GITEA_TOKEN.`;
        throw new DemurError(`${mendable(error).message}\n${otherwise}`);
      });
      return {
        forge: github.openPullRequest({ ...address, ...from, token }),
        name: `${address.repository}#${address.number}`,
      };
    },
    async archive(from) {
      const address = github.locateRepository(from);
      return (
        address && github.openArchive({ ...address, ...from, token: await github.findToken(address.host, from.env) })
      );
    },
  },
  gitlab: {
    async open(target, from, publish) {
      const address = gitlab.locateMergeRequest(target, from);
      const forge = await gitlab.openMergeRequest({ ...address, ...from, token: gitlab.findToken(from.env), publish });
      return { forge, name: `${address.project}!${address.number}` };
    },
    async archive(from) {
      const address = gitlab.locateProject(from);
      return address && gitlab.openArchive({ ...address, ...from, token: gitlab.findToken(from.env) });
    },
  },
  gitea: {
    async open(target = "", from) {
      // An origin that is known to be on another forge vouches for no Gitea.
      const isElsewhere = (hostOfOrigin(from) ?? "gitea") !== "gitea";
      const address = gitea.locatePullRequest(target, isElsewhere ? { env: from.env } : from);
      const forge = gitea.openPullRequest({ ...address, ...from, token: gitea.findToken(from.env) });
      return { forge, name: `${address.repository}#${address.number}` };
    },
    async archive(from) {
      const address = gitea.locateRepository(from);
      return address && gitea.openArchive({ ...address, ...from, token: gitea.findToken(from.env) });
    },
  },
};

/** Undefined where nothing tells. A guess could hand one host's token to another. */
export function hostOfOrigin(from: Omit<Whence, "signal">): HostName | undefined {
  if (gitea.isOnGitea(from)) return "gitea";
  if (gitlab.isOnGitLab(from)) return "gitlab";
  const hasGitea = Boolean(from.env.GITEA_SERVER_URL?.trim());
  // An alias of the SSH configuration is taken for GitHub only for want of anything better.
  if (github.isOnGitHub(from) && !(hasGitea && SSH_ALIAS.test(from.originUrl ?? ""))) return "github";
  // A server may go by another name over SSH, or inside its own network.
  return hasGitea ? "gitea" : undefined;
}

/** The host of the pull or merge request that a number or a URL names. */
export function hostOfTarget(target: string, from: Whence): HostName {
  if (/^!|\/merge_requests\/\d/.test(target)) return "gitlab";
  if (target.includes("://")) {
    return /\/pulls\/\d/.test(target) || gitea.isOnGitea({ ...from, originUrl: target }) ? "gitea" : "github";
  }
  const host = hostOfOrigin(from);
  // GitLab writes its issues as #7.
  return !host || (host === "gitlab" && target.startsWith("#")) ? "github" : host;
}
