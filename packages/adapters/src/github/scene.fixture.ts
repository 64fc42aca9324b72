import { type ApiReply, type ApiRequest, type Scene, startScene, tokenOf } from "@demur/testkit/github";
import { onTestFinished } from "vitest";
import type { PullReview } from "../forge/outcome.js";
import { hostFrom, reviewPullRequest } from "./index.js";

type PullReviewOptions = Parameters<typeof reviewPullRequest>[0];

interface Started extends Scene {
  options: Omit<PullReviewOptions, "publish">;
  /** One publishing run on an open pull request. */
  run(more?: Partial<PullReviewOptions>): Promise<PullReview>;
  /** Does `meanwhile` just before the first request that `matches` takes effect. */
  before(matches: (request: ApiRequest) => boolean, meanwhile: () => unknown): void;
}

export async function start(base?: Parameters<typeof startScene>[0]): Promise<Started> {
  const scene = await startScene(base);
  onTestFinished(scene.close);
  const { env, github } = scene;
  const options = { host: hostFrom(env), repository: "acme/shop", number: 7, token: tokenOf(), env };
  return {
    ...scene,
    options,
    run: (more) => reviewPullRequest({ ...options, publish: true, ...more }) as Promise<PullReview>,
    before(matches, meanwhile): void {
      github.intercept = async (request, proceed) => {
        if (!matches(request)) return proceed();
        github.intercept = undefined;
        await meanwhile();
        return proceed();
      };
    },
  };
}

export const timeOut: ApiReply = { status: 504, headers: { "retry-after": "0" }, body: {} };

/** Of the reviews that have a body. */
export function states({ reviews }: Scene["pull"]): string[] {
  return reviews.filter(({ body }) => body).map(({ state }) => state);
}

export function isReview({ method, path }: ApiRequest): boolean {
  return method === "POST" && path.endsWith("/reviews");
}

export function isEdit({ method, path }: ApiRequest): boolean {
  return method === "PUT" && /\/reviews\/\d+$/.test(path);
}

/** What a model says of the first line of `path`, whatever stands there. */
export function reporting(path: string, name: string, severity = "blocker"): { findings: object[] } {
  const place = { path, start_line: 1, end_line: 1, quote: "charge(card);" };
  return { findings: [{ ...place, severity, message: `Flaw ${name}`, harm: "Worse than it seemed." }] };
}
