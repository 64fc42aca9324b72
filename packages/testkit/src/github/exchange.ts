export interface ApiRequest {
  method: string;
  /** Beneath the repository ("/pulls/7"), or "/graphql". */
  path: string;
  body: Record<string, unknown>;
  /** Whose token it carries. */
  login: string;
}

/** "hang-up" closes the connection without an answer. */
export type ApiReply = { status: number; body: unknown; headers?: Record<string, string> } | "hang-up";

export const NOT_FOUND: ApiReply = { status: 404, body: { message: "Not Found" } };
export const FORBIDDEN: ApiReply = { status: 403, body: { message: "Resource not accessible by integration" } };

export function rejection(reason: string): ApiReply {
  return { status: 422, body: { message: "Unprocessable Entity", errors: [reason], status: "422" } };
}
