// Photographs a review on a real Gitea for the README. Only the model is scripted. It needs `chromium` on the PATH.
import { statSync } from "node:fs";
import { join } from "node:path";
import { type ModelCall, type Scripted, startModelServer } from "@demur/testkit/models";
import { chromium } from "playwright-core";
import { demurWith } from "../tests/real/command.js";
import { PASSWORD } from "../tests/real/gitea/account.js";
import { startGitea } from "../tests/real/gitea/server.js";
import { locate } from "../tests/real/locate.js";
import { providePrograms } from "./conda.mjs";
import { BEFORE, DEFECT, FILE, WITH_RETRIES } from "./refund-story.js";
import { buildApps, ROOT } from "./workspace.mjs";

const PICTURE = join(ROOT, "docs/images/pull-request.png");
/** At the README's width, the sidebar would leave the conversation no room. */
const WITHOUT_SIDEBAR = `
  .issue-content-right { display: none !important }
  .issue-content-left { width: 100% !important; margin: 0 !important }`;
const [WIDTH, MARGIN] = [800, 8];
const TITLE = "Retry refunds that time out";
const RETURN_LINE = "    if (!reply.timedOut) return;";
const DECLINE_LINE = "    if (reply.declined) throw new RefundDeclined(order.id);";

const WARNING = {
  path: FILE,
  start_line: 5,
  end_line: 5,
  quote: RETURN_LINE,
  severity: "warning",
  message: "A declined refund is reported as done",
  harm: "Any reply but a timeout returns, so the order is marked as refunded though no money moved.",
};

function answer({ pass, text }: ModelCall): Scripted {
  const findings = text.includes(DECLINE_LINE) ? [] : [DEFECT, WARNING];
  if (pass === "review") return { json: { findings, summary: "A refund that times out is now tried three times." } };
  const results = text
    .split(/\b(?=[\da-f]{16}\b)/)
    .slice(1)
    .map((about) => {
      const id = about.slice(0, 16);
      const isWarning = about.includes(WARNING.message);
      if (pass === "verify") return { id, status: "confirmed", reason: "the key is made inside the loop" };
      return isWarning
        ? { id, status: "fixed", reason: "a decline now throws", fixed_by: { path: FILE, quote: DECLINE_LINE } }
        : { id, status: "present", reason: "the key is still made inside the loop" };
    });
  return { results };
}

async function photograph(server: string, path: string, login: string): Promise<void> {
  const [executablePath] = locate("chromium");
  if (!executablePath) throw new Error("No chromium is on the PATH.");
  const args = [
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({
      viewport: { width: WIDTH, height: 600 },
      colorScheme: "light",
      locale: "en-US",
    });
    await page.route(
      (url) => url.origin !== server,
      (route) => route.abort(),
    );
    await page.goto(`${server}/user/login`);
    await page.fill("#user_name", login);
    await page.fill("#password", PASSWORD);
    await Promise.all([page.waitForURL(`${server}/`), page.press("#password", "Enter")]);
    await page.goto(`${server}${path}`, { waitUntil: "load" });
    await page.addStyleTag({ content: WITHOUT_SIDEBAR });
    const review = await page.locator(".timeline-item-group").first().boundingBox();
    const checks = await page.locator(".pull-merge-box").boundingBox();
    if (!review || !checks) throw new Error("The page shows no review, or no checks.");
    const clip = { x: 0, y: review.y, width: WIDTH, height: checks.y + checks.height + MARGIN - review.y };
    await page.screenshot({ path: PICTURE, fullPage: true, clip });
  } finally {
    await browser.close();
  }
}

buildApps();
providePrograms("gitea");
const model = await startModelServer({ respond: answer });
const gitea = await startGitea();
const settings = model.settings.replace("test-model", "scripted");
const repository = await gitea.createRepository({ ".demur.toml": settings, [FILE]: BEFORE }, "shop");
try {
  const { clone } = repository;
  await repository.requireStatus("demur");
  clone.git("branch", "--move", "retry-refunds");
  const body = "The gateway times out now and then, and support has to refund by hand.";
  const pull = await repository.open({ [FILE]: WITH_RETRIES }, { title: TITLE, body });
  const review = async (): Promise<void> => {
    const env = { ...repository.env, ...model.env, GITEA_SERVER_URL: gitea.url };
    const { code, stdout, stderr } = await demurWith(
      env,
      clone.dir,
      "pr",
      gitea.url + pull.page,
      "--publish",
      "--status",
    );
    if (code !== 1) throw new Error(`The review should have blocked.\n${stdout}${stderr}`);
  };
  await review();
  const fixed = WITH_RETRIES.replace(RETURN_LINE, `${DECLINE_LINE}\n    if (reply.paid) return;`);
  await pull.push({ [FILE]: fixed }, "Throw when a refund is declined");
  await review();
  for (const thread of await pull.comments()) {
    if (thread.body.includes("Fixed in")) await pull.resolve(gitea.author, thread);
  }
  await photograph(gitea.url, pull.page, gitea.maintainer.login);
  console.log(`Wrote ${PICTURE}, ${Math.round(statSync(PICTURE).size / 1000)} KB.`);
} finally {
  await Promise.all([repository.close(), model.close(), gitea.stop()]);
}
