// The requests of a push without news on a real Gitea, and how they grow with the pushes before it.
// Usage: npx tsx bench/gitea/run.ts
import { flaw, soundLines } from "@demur/testkit/scene";
import { providePrograms } from "../../scripts/conda.mjs";
import { buildApps } from "../../scripts/workspace.mjs";
import type { GiteaPull } from "../../tests/real/gitea/pull.js";
import { type GiteaScene, startGiteaScene } from "../../tests/real/gitea/scene.js";
import { startGitea } from "../../tests/real/gitea/server.js";
import { report } from "../figures.js";

const [FEW, MANY] = [5, 50];
const MOST_REQUESTS = 15;
/** Of each five pushes, the second adds a blocker and the fourth fixes the one that was added before that. */
const CYCLE = 5;

interface Traffic {
  api: number;
  detail: string;
}

function changeOf(push: number): Record<string, string> {
  const round = Math.floor(push / CYCLE);
  if (push % CYCLE === 2) return { [`added-${round + 1}.ts`]: flaw(`added${round + 1}`) };
  if (push % CYCLE === 4) return { [`added-${round}.ts`]: `chargeOnce(card, ${round});\n` };
  return { "values.ts": soundLines("value", 40 + push) };
}

async function reviewBlocked({ review }: GiteaScene, pull: GiteaPull): Promise<void> {
  const { code, stdout, stderr } = await review(pull);
  if (code !== 1) throw new Error(`The run should have been blocked, but exited with ${code}.\n${stdout}${stderr}`);
}

async function trafficOfQuietPush(scene: GiteaScene, pull: GiteaPull, after: number): Promise<Traffic> {
  const { requests } = scene.host.proxy;
  await pull.push({ "quiet.ts": soundLines("quiet", after) });
  requests.length = 0;
  await reviewBlocked(scene, pull);
  const api = requests.filter(({ path }) => path.startsWith("/api/")).length;
  const git = requests.length - api;
  const [reviews, threads] = [await pull.reviews(), await pull.comments()];
  const open = threads.filter(({ body }) => !body.includes("Fixed in"));
  const detail = `and ${git} of git's; ${reviews.length} reviews, ${threads.length} threads, ${open.length} open`;
  return { api, detail };
}

buildApps();
providePrograms("gitea");
const gitea = await startGitea();
const scene = await startGiteaScene(gitea, { settings: "[budget]\nunlimited = true" });
try {
  const pull = await scene.host.open({ "lasting.ts": flaw("lasting"), "added-0.ts": flaw("added0") });
  await reviewBlocked(scene, pull);
  let pushes = 1;
  const after = async (count: number): Promise<Traffic> => {
    while (pushes < count) {
      await pull.push(changeOf(++pushes));
      await reviewBlocked(scene, pull);
    }
    pushes++;
    return trafficOfQuietPush(scene, pull, count);
  };
  const [few, many] = [await after(FEW), await after(MANY)];
  report(`API requests of a push without news, after ${FEW} pushes`, few.api, MOST_REQUESTS, few.detail);
  report(`after ${MANY} pushes`, many.api, MOST_REQUESTS, many.detail);
  report(`after ${MANY}, as a multiple of ${FEW}`, many.api / few.api, 2, `${many.api} and ${few.api}`);

  await pull.push({ "further.ts": flaw("further") });
  await reviewBlocked(scene, pull);
  const further = await trafficOfQuietPush(scene, pull, MANY + 2);
  report("more for each further review with an open finding", further.api - many.api, 2, further.detail);
} finally {
  await scene.close();
  await gitea.stop();
}
