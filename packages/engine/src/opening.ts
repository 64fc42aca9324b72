import type { Memory } from "@demur/marker";
import { type Change, readChange } from "./change/read-change.js";
import { veiledRepository } from "./change/veiled-repository.js";
import { memoryOf } from "./memory.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import { EnvVeil } from "./secrets/env-veil.js";
import { createMasker } from "./secrets/masker.js";

/** Reads the earlier state and the change. Every later step takes this request and these ports, which hide more. */
export async function openRun(
  asked: ReviewRequest,
  given: Ports,
): Promise<{
  request: ReviewRequest;
  ports: Ports;
  memory: Memory;
  change: Change;
}> {
  const privatePaths = [...(asked.privatePaths ?? []), ...(asked.settings.unreadKeyFiles ?? [])];
  const request = { ...asked, privatePaths };
  const { history, guidelineTree } = given;
  const memory = await memoryOf(await history?.(), request.subject);
  const masker = createMasker(request.secrets ?? []);
  const veil = new EnvVeil(masker);
  const ports: Ports = {
    ...given,
    repository: await veiledRepository(given.repository, veil, request),
    guidelineTree: guidelineTree && ((paths) => veil.over(guidelineTree(paths))),
  };
  const change = await readChange(request, ports, memory, { masker, veil });
  return { request, ports, memory, change };
}
