import { type History, type Memory, type Recalled, recall, type Subject } from "@demur/marker";
import { maskedAlone } from "./secrets/masker.js";

/** What state is bound to when there is no pull request. */
export const LOCAL_SUBJECT: Subject = { repository: "", pull: 0 };

export async function memoryOf(history: History | undefined, subject = LOCAL_SUBJECT): Promise<Memory> {
  const memory = recall(history ?? { reviews: [], threads: [] }, subject);
  return { ...memory, findings: await withMaskedReasons(memory.findings) };
}

export async function withMaskedReasons<Each extends Recalled>(findings: readonly Each[]): Promise<Each[]> {
  const masked: Each[] = [];
  for (const each of findings) {
    masked.push(each.dismissalReason ? { ...each, dismissalReason: await maskedAlone(each.dismissalReason) } : each);
  }
  return masked;
}
