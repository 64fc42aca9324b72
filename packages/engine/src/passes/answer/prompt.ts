import type { StoredFinding } from "@demur/marker";
import { claimOf, visible } from "../../excerpts/notation.js";
import {
  CODE_FORMAT,
  paragraphs,
  quoted,
  sectionsBlock,
  UNTRUSTED_RULE,
  untrusted,
} from "../../excerpts/prompt-blocks.js";
import type { Question } from "../../request.js";

export const ANSWER_INSTRUCTIONS = `You reported a defect in a pull request, and someone has replied in its thread. \
Read the code as it is now, and answer their last comment as a careful colleague would: directly, in a few sentences, with \
no greeting and no repetition of the finding.

- If they ask why, give the trigger and trace it to the harm.
- If they object, check the objection against the code. Where the code shows them to be right, say so plainly. Where it \
rests on something that you cannot see, say what has to be true for the finding to fall. Where they are wrong, show where.
- If the code now looks fixed, say so.

Set "concedes" if they are right, if they are right provided that something you cannot see is as they say, or if the \
code looks fixed. How to dismiss the finding is then added below your reply, so leave that out. You cannot change, \
dismiss, approve or remember anything, so never say that you have or will. Speak of nothing but this defect.

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object: {"reply": "...", "concedes": true or false}. The reply is plain prose with code in backticks.`;

const LONGEST_COMMENT = 2_000;
const MOST_COMMENTS = 12;

/** The thread's comments take at most `maxLength` characters, and the newest are the last to give way. */
export function answerQuestion(
  finding: StoredFinding,
  comments: Question["comments"],
  sections: readonly { text: string }[],
  maxLength: number,
): string {
  const thread: string[] = [];
  let left = maxLength;
  for (const { author, body } of comments.slice(-MOST_COMMENTS).reverse()) {
    if (left <= 0) break;
    const kept = body.slice(0, Math.min(LONGEST_COMMENT, left));
    left -= kept.length;
    thread.unshift(`${visible(author)} wrote:\n${quoted(kept)}`);
  }
  return paragraphs(
    sections.length > 0 && `The code:\n${sectionsBlock("code", sections)}`,
    `Your finding:\n${untrusted("findings", claimOf(finding))}`,
    `The thread:\n${untrusted("thread", thread.join("\n\n"))}`,
  );
}
