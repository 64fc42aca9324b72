// The engine on a real repository, for what depends on bytes or on git. Its rules are tested in its own package.
import { parseSettings, review } from "@demur/engine";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { onTestFinished } from "vitest";
import { Page, scriptedModel } from "../../engine/tests/kit/index.js";
import { openRepository } from "../src/git/index.js";

export class ReviewedCheckout {
  repo = createRepo();
  page = new Page();
  script = () => {};

  constructor(files = {}) {
    this.repo.commit({ "README.md": "shop\n", ...files });
    this.repo.git("checkout", "-qb", "work");
    onTestFinished(() => this.repo.remove());
  }

  async push(files) {
    this.repo.commit(files);
    const repository = await openRepository(this.repo.dir, { env: gitEnvironment() });
    try {
      const target = await repository.target({ range: "main..HEAD", include: "commits" });
      const model = scriptedModel("deep", 1, this.script);
      const result = await review(
        { ...target, settings: parseSettings("").settings },
        { repository, models: { kind: "ready", deep: model, triage: model }, history: async () => this.page.history() },
      );
      this.page.publish(result);
      return result;
    } finally {
      await repository.close();
    }
  }
}
