import { describe, expect, it } from "vitest";
import { aModel, aRequest, FAMILIES } from "../model.fixture.js";

const long = aRequest({ maxTokens: 25_000 });
const ANSWER = { kind: "complete", text: '{"findings":[]}', usage: { inputTokens: 8, outputTokens: 4 } };
const streamed = ({ calls }) => calls.map(({ body }) => body.stream === true);

describe.each(FAMILIES)("a stream of the %s family", (family) => {
  it("is asked for when the reply may be long, and adds up to the same reply", async () => {
    const { model, server } = await aModel({ family });
    expect(await model.ask(aRequest({ maxTokens: 16_000 }))).toMatchObject(ANSWER);
    expect(await model.ask(long)).toMatchObject(ANSWER);
    expect(streamed(server)).toEqual([false, true]);
  });

  it("is read when it comes unasked, and so is a document that comes in its place", async () => {
    const { model, server } = await aModel({ family });
    server.queue({ stream: true }, { stream: false });
    expect(await model.ask(aRequest())).toMatchObject({ kind: "complete", text: ANSWER.text });
    expect(await model.ask(long)).toMatchObject(ANSWER);
  });

  it.each([
    ["Stream must be set to true", aRequest(), [false, true, true]],
    ["This model only support stream mode, please enable the stream parameter.", aRequest(), [false, true, true]],
    ["Your organization must be verified to stream this model.", long, [true, false, false]],
    ["Streaming is not supported with response_format json_schema", long, [true, false, false]],
  ])("is turned on or off after %j", async (error, request, forms) => {
    const { model, server } = await aModel({ family });
    server.respond = ({ body }) => Boolean(body.stream) === forms[0] && { error };
    expect(await model.ask(request)).toMatchObject(ANSWER);
    await model.ask(request);
    expect(streamed(server)).toEqual(forms);
    expect(model.stepDowns?.()).toHaveLength(1);
  });

  it.each([aRequest(), long])("is given up when both forms are refused", async (request) => {
    const { model, server } = await aModel({ family });
    server.respond = () => ({ error: "Invalid value for stream." });
    expect(await model.ask(request)).toMatchObject({ kind: "failed", retry: "no" });
    expect(server.calls.length).toBeLessThanOrEqual(3);
  });

  it("that stops early is no answer though its text parses, and its usage is unknown", async () => {
    const { model, server } = await aModel({ family });
    server.queue({ events: (events) => events.slice(0, family === "openai-responses" ? -1 : -2) });
    const reply = await model.ask(long);
    expect([reply.kind, reply.usage]).toEqual(["unfinished", undefined]);
  });

  it("that ends in an error is paid for, and is not taken for a refused parameter", async () => {
    const { model, server } = await aModel({ family });
    const error = { code: 502, message: "Unexpected end of the stream." };
    const event = {
      openai: { error },
      anthropic: { type: "error", error },
      "openai-responses": { type: "error", ...error },
    }[family];
    server.queue({ events: (events) => [...events.slice(0, 2), event] });
    expect(await model.ask(long)).toMatchObject({
      kind: "failed",
      retry: "later",
      billable: true,
      detail: expect.stringContaining(error.message),
    });
    expect(server.calls).toHaveLength(1);
  });

  it("that stalls is given up on after timeout_s", async () => {
    const { model, server } = await aModel({ family, provider: "timeout_s = 0.2" });
    server.queue({ fault: "stall-stream" });
    expect(await model.ask(long)).toMatchObject({ billable: true, detail: expect.stringContaining("timed out") });
  });

  it("may be over 4 MB, but the reply in it may not", async () => {
    const { model, server } = await aModel({ family });
    const padding = Array(50).fill({ type: "thought", text: "x".repeat(100_000) });
    server.queue({ events: (events) => [...padding, ...events] }, { content: "x".repeat(4_200_000) });
    expect(await model.ask(long)).toMatchObject(ANSWER);
    expect(await model.ask(long)).toMatchObject({
      kind: "failed",
      retry: "no",
      detail: expect.stringContaining("4 MB"),
    });
  });
});

it("makes a plain request of a server that refuses stream_options, to learn the usage", async () => {
  const { model, server } = await aModel();
  server.respond = ({ body }) => body.stream_options && { error: "Unknown parameter: 'stream_options'." };
  expect(await model.ask(long)).toMatchObject(ANSWER);
  expect(streamed(server)).toEqual([true, false]);
});

it("takes the items of a Responses stream whose last event leaves them out", async () => {
  const { model, server } = await aModel({ family: "openai-responses" });
  server.queue({ events: (events) => events.map((each) => ({ ...each, response: { ...each.response, output: [] } })) });
  expect(await model.ask(long)).toMatchObject(ANSWER);
});
