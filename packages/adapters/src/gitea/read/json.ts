import * as z from "zod";
import { time } from "../../forge/time.js";
import { userJson } from "../api.js";

export const reviewJson = z.object({
  id: z.number(),
  user: userJson.nullish(),
  state: z.string(),
  /** As it was posted, whatever the page shows now. */
  body: z.string(),
  comments_count: z.number(),
  submitted_at: time,
  /** It ends in the id of the page's copy of the body, and is empty once that is deleted. */
  html_url: z.string(),
});
export const plainJson = z.object({
  id: z.number(),
  user: userJson,
  body: z.string(),
  created_at: time,
  updated_at: time,
});
export const inlineJson = plainJson.extend({
  resolver: userJson.nullish(),
  pull_request_review_id: z.number(),
  path: z.string(),
  position: z.number(),
  html_url: z.string(),
});

export type ReviewJson = z.infer<typeof reviewJson>;
export type PlainJson = z.infer<typeof plainJson>;
export type InlineJson = z.infer<typeof inlineJson>;
