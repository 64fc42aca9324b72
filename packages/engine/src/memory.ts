import { type History, type Memory, recall, type Subject } from "@demur/marker";
import { maskedAlone } from "./secrets/masker.js";

/** What state is bound to when there is no pull request. */
export const LOCAL_SUBJECT: Subject = { repository: "", pull: 0 };

export async function memoryOf(history: History | undefined, subject = LOCAL_SUBJECT): Promise<Memory> {
  const memory = recall(history ?? { reviews: [], threads: [] }, subject);
  for (const each of memory.findings) each.dismissalReason &&= await maskedAlone(each.dismissalReason);
  return memory;
}
