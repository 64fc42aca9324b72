import type { ApiReply } from "../api-server.js";

export const NOT_FOUND: ApiReply = { status: 404, body: { message: "Not Found" } };
export const FORBIDDEN: ApiReply = { status: 403, body: { message: "Resource not accessible by integration" } };

export function rejection(reason: string): ApiReply {
  return { status: 422, body: { message: "Unprocessable Entity", errors: [reason], status: "422" } };
}
