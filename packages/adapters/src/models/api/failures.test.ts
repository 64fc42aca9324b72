import { gzipSync } from "node:zlib";
import { startModelServer } from "@demur/testkit/models";
import { describe, expect, it, onTestFinished } from "vitest";
import { aModel, aRequest, FAMILIES } from "../model.fixture.js";

const failed = (retry, billable, detail) => ({
  kind: "failed",
  retry,
  billable,
  detail: expect.stringMatching(detail),
});

describe.each(FAMILIES)("a provider of the %s family", (family) => {
  it.each([
    [
      { status: 429, error: { message: "Over.", code: "insufficient_quota" }, headers: { "x-should-retry": "true" } },
      failed("give-up", false, /quota.*Add credit/),
    ],
    [{ error: "Your credit balance is too low." }, failed("give-up", false, /Add credit/)],
    ...["credit_balance_exhausted", "project_spend_limit_exceeded", "organization_usage_limit_exceeded"].flatMap(
      (code) => [
        [{ status: 429, error: { message: "Over.", code } }, failed("give-up", false, /Add credit/)],
        [{ status: 429, error: { message: "Over.", type: code } }, failed("give-up", false, /Add credit/)],
      ],
    ),
    [
      { status: 429, error: { message: "litellm.RateLimitError: You exceeded your current quota", code: "429" } },
      failed("give-up", false, /Add credit/),
    ],
    [{ error: "There are no healthy deployments for this model" }, failed("give-up", false, /no model "test-model"/)],
    [
      { status: 429, error: "No healthy deployments. Try again in 5 seconds." },
      { retry: "later", retryAfterMs: 5000 },
    ],
    [{ status: 200, error: { message: "Busy.", type: "overloaded_error" } }, failed("later", false, /529/)],
    [{ status: 401 }, failed("give-up", false, /refused the key in MODEL_KEY/)],
    [{ error: "API key not valid." }, failed("give-up", false, /MODEL_KEY/)],
    [
      { status: 404, error: { message: "Gone.", code: "model_not_found" } },
      failed("give-up", false, /no model "test-model"/),
    ],
    [{ status: 404, body: "<html>" }, failed("give-up", false, /base_url/)],
    [{ status: 403, body: "<html>Blocked</html>" }, failed("no", false, /blocked/)],
    [{ status: 413 }, failed("no", false, /context_window/)],
    [{ status: 429 }, failed("later", false, /rate/)],
    [{ status: 408 }, failed("later", false, /408/)],
    [{ status: 529, error: "Overloaded" }, failed("later", false, /Overloaded/)],
    [
      { status: 500, error: "Failed to parse input at pos 9: invalid api key, unknown json_schema" },
      failed("later", true, /what its model wrote/),
    ],
    [{ status: 504, body: "" }, failed("later", true, /504/)],
    [{ status: 500, headers: { "x-should-retry": "false" } }, failed("elsewhere", false, /500/)],
    [
      { status: 429, error: "The input token count is too high.", headers: { "retry-after": "2" } },
      failed("later", false, /rate/),
    ],
    [{ status: 404, error: "No endpoints found for your guardrail restrictions" }, failed("give-up", false, /no host/)],
    [{ status: 400, headers: { "x-should-retry": "true" } }, failed("later", false, /400/)],
    [{ status: 200, error: "The upstream broke." }, failed("later", true, /upstream broke/)],
    [{ body: { error: { code: 402, message: "Pay." } } }, failed("give-up", false, /credit/)],
    [{ body: "<!doctype html>" }, failed("later", true, /a web page/)],
    [{ body: "" }, failed("later", true, /empty body/)],
    [{ body: { hello: 1 } }, failed("later", true, /base_url and family/)],
    [{ fault: "reset" }, failed("later", true, /broke/)],
    [{ fault: "endless" }, failed("no", true, /4 MB/)],
  ] as const)("that answers %j is asked once", async (script, failure) => {
    const { model, server } = await aModel({ family });
    server.queue(script);
    expect(await model.ask(aRequest())).toMatchObject(failure);
    expect(server.calls).toHaveLength(1);
  });

  it.each([
    { error: { message: "Stopped.", code: "content_filter", param: "prompt" } },
    { error: { message: "Stopped.", innererror: { code: "ResponsibleAIPolicyViolation" } } },
    { error: { message: "Invalid prompt: unsupported in a stream.", code: "invalid_prompt" } },
    { error: "Output blocked by content filtering policy" },
    { error: "litellm.ContentPolicyViolationError: no." },
    { error: "The prompt was blocked: PROHIBITED_CONTENT" },
    { status: 403, error: "This model requires moderation. Your input was flagged." },
    { status: 403, body: "<!DOCTYPE html><title>Attention</title>", headers: { "x-should-retry": "true" } },
    { status: 403, body: "error code: 1020" },
    { status: 200, error: { message: "Stopped.", code: "content_filter" } },
    { status: 413, body: "" },
    { error: "prompt is too long: 250000 tokens > 200000 maximum" },
    { error: "litellm.ContextWindowExceededError: no." },
  ])("that answers %j has refused the content, for nothing", async (script) => {
    const { model, server } = await aModel({ family });
    server.queue(script);
    const reply = await model.ask(aRequest({ maxTokens: 25_000 }));
    expect(reply).toMatchObject({ kind: "failed", retry: "no", refused: true, billable: false });
    expect(server.calls).toHaveLength(1);
  });

  it.each([
    { status: 403, error: "This key has been blocked." },
    { status: 503, error: "The content filter is down." },
    { error: "Something is malformed." },
  ])("that answers %j has not refused the content", async (script) => {
    const { model, server } = await aModel({ family });
    server.queue(script);
    expect(await model.ask(aRequest())).toMatchObject({ kind: "failed", refused: false });
  });

  it.each(["stall", "stall-body"] as const)("is given up on after timeout_s of a %s", async (fault) => {
    const { model, server } = await aModel({ family, provider: "timeout_s = 0.2" });
    server.queue({ fault });
    expect(await model.ask(aRequest())).toMatchObject(failed("later", true, /timed out after 0.2 s.*timeout_s/));
  });

  it("is left at once when the run is cancelled, and not asked after", async () => {
    const { model, server } = await aModel({ family });
    const controller = new AbortController();
    server.respond = () => {
      controller.abort(new Error("Cancelled."));
      return { fault: "stall" };
    };
    await expect(model.ask(aRequest(), controller.signal)).rejects.toThrow("Cancelled.");
    await expect(model.ask(aRequest(), controller.signal)).rejects.toThrow("Cancelled.");
    expect(server.calls).toHaveLength(1);
  });

  it("is named with the cause when it cannot be reached", async () => {
    const { model, server } = await aModel({ family });
    await server.close();
    expect(await model.ask(aRequest())).toMatchObject(failed("later", false, `${server.url}.*ECONNREFUSED`));
  });

  it("may redirect within its origin, but not to another", async () => {
    const { model, server } = await aModel({ family });
    const other = await startModelServer({ family });
    onTestFinished(() => other.close());
    server.queue(
      { status: 307, headers: { location: "?moved" } },
      {},
      { status: 307, headers: { location: other.url } },
    );
    expect((await model.ask(aRequest())).kind).toBe("complete");
    expect(await model.ask(aRequest())).toMatchObject(failed("give-up", false, /redirects to/));
    expect(other.calls).toEqual([]);
  });
});

it("measures a reply after inflating it", async () => {
  const { model, server } = await aModel();
  server.queue({ body: gzipSync(Buffer.alloc(5 * 1024 * 1024)), headers: { "content-encoding": "gzip" } });
  expect(await model.ask(aRequest())).toMatchObject(failed("no", true, /4 MB/));
});

it.each([
  [{ "retry-after": "120" }, 120_000],
  [{ "retry-after": "2", "retry-after-ms": "150.5" }, 151],
  [{ "retry-after": "Mon, 01 Jan 2001 00:00:00 GMT" }, 0],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("reads the wait in %j", async (headers, retryAfterMs) => {
  const { model, server } = await aModel();
  server.queue({ status: 429, headers });
  expect(await model.ask(aRequest())).toHaveProperty("retryAfterMs", retryAfterMs);
});

it("masks credentials that an error echoes, wherever a long message is cut", async () => {
  const { model, server } = await aModel({ provider: 'extra_headers = { x-gateway-auth = "Bearer gateway-secret" }' });
  for (const padding of ["", "x".repeat(480), " ".repeat(1950)]) {
    server.queue({ error: `gateway-secret \u001b[31m${padding}${server.key.repeat(5)}` });
    const reply = await model.ask(aRequest());
    expect(reply).toMatchObject(failed("no", false, /masked/));
    expect(JSON.stringify(reply)).not.toMatch(/loopback-|gateway-secret|u001b/);
  }
});

it.each([
  ["37s", 37_000],
  ["0.5s", 500],
  ["soon", undefined],
])("reads Gemini's retryDelay of %s", async (retryDelay, retryAfterMs) => {
  const { model, server } = await aModel();
  const error = {
    code: 429,
    status: "RESOURCE_EXHAUSTED",
    message: "You exceeded your current quota.",
    details: [{ violations: [] }, { retryDelay }],
  };
  for (const body of [{ error }, [{ error }]]) {
    server.queue({ status: 429, body });
    expect(await model.ask(aRequest())).toMatchObject({ retry: "later", retryAfterMs });
  }
});
