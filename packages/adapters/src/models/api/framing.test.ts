import { describe, expect, it } from "vitest";
import { aModel, aRequest, FAMILIES } from "../model.fixture.js";

const long = aRequest({ maxTokens: 25_000 });
const TEXT = '{"findings":["é\u2028 data: }"]}';
const unnamed = (text) => text.replace(/^event: .*\n/gm, "");
const asLines = (text) => unnamed(text).replace(/^data: (.*)\n/gm, "$1");
const between = (filler) => (text) => filler + text.replaceAll("\n\n", `\n\n${filler}`);
const eachEvent = (change) => (text) => text.replace(/^data: ([^\n]*)/gm, (_line, json) => change(JSON.parse(json)));
const typed = (type) => ({ "content-type": type });

describe.each(FAMILIES)("a stream of the %s family", (family) => {
  it.each([
    ["CRLF", { frame: (text) => text.replaceAll("\n", "\r\n") }],
    ["CR alone", { frame: (text) => text.replaceAll("\n", "\r") }],
    ["no space after a field's name", { frame: (text) => text.replace(/(^|\n)(data|event): /g, "$1$2:") }],
    ["comments", { frame: between(": keep-alive\n\n") }],
    ["ids and retry hints", { frame: between("id: 7\nretry: 3000\n") }],
    ["pings that are no JSON", { frame: between("event: ping\ndata: ping\n\n") }],
    ["empty and null data", { frame: between("data:\n\ndata: null\n\n") }],
    ["bare keep-alive lines", { frame: between("keep-alive\n \n") }],
    ["events of a gateway's own", { frame: between('event: stats\ndata: {"choices":[],"usage":null}\n\n') }],
    ["a byte order mark", { frame: (text) => `\ufeff${unnamed(text)}` }],
    [
      "data over several lines",
      { frame: eachEvent((json) => `data: ${JSON.stringify(json, null, 1).replaceAll("\n", "\ndata: ")}`) },
    ],
    ["data framed twice", { frame: eachEvent((json) => `data: data: ${JSON.stringify(json)}`) }],
    ["no final blank line", { frame: (text) => text.trimEnd() }],
    ["no blank lines at all", { frame: (text) => `${text.replaceAll("\n\n", "\n")}data: [DONE]\n` }],
    ["no event names", { frame: unnamed }],
    ["one name for every event", { frame: (text) => between("event: message\n")(unnamed(text)) }],
    [
      "types only in the event names",
      { frame: eachEvent((json) => `data: ${JSON.stringify({ ...json, type: undefined })}`) },
    ],
    ["NDJSON", { frame: asLines, headers: typed("application/x-ndjson") }],
    ["NDJSON labelled as JSON", { frame: asLines, headers: typed("application/json") }],
    ["the label of JSON", { headers: typed("application/json") }],
    ["the label of a web page", { headers: typed("text/html") }],
    ["a connection that stays open", { frame: (text) => `${text}data: [DONE]\n\n`, ending: "stall" }],
    ["a connection that is cut after the last event", { ending: "reset" }],
  ])("is read with %s", async (_framing, script) => {
    const { model, server } = await aModel({ family });
    server.queue({ content: TEXT, ...script });
    expect(await model.ask(long)).toMatchObject({
      kind: "complete",
      text: TEXT,
      usage: { inputTokens: 8, outputTokens: 8 },
    });
    expect(server.calls).toHaveLength(1);
  });

  it.each([
    ["labelled as a stream", (json) => JSON.stringify(json, null, 2)],
    ["as the only event", (json) => `data: ${JSON.stringify(json)}\n\n`],
  ])("may be a whole reply, %s", async (_how, framed) => {
    const { model, server } = await aModel({ family });
    const document = {
      openai: { choices: [{ finish_reason: "stop", message: { content: TEXT } }] },
      anthropic: { type: "message", stop_reason: "end_turn", content: [{ type: "text", text: TEXT }] },
      "openai-responses": { status: "completed", output: [{ type: "message", content: [{ text: TEXT }] }] },
    }[family];
    server.queue({ frame: () => framed(document) });
    expect(await model.ask(long)).toMatchObject({ kind: "complete", text: TEXT });
  });

  it.each(["", "event: ping\ndata: ping\n\n", "data: {broken\n\ndata: [DONE]\n\n", "\u0000\u0001binary", "[{},\n{}]"])(
    "that holds only %j is asked for again as a plain reply, in the same attempt",
    async (text) => {
      const { model, server } = await aModel({ family });
      server.respond = () => ({ frame: () => text });
      expect([(await model.ask(long)).kind, (await model.ask(long)).kind]).toEqual(["complete", "complete"]);
      expect(server.calls.map(({ body }) => body.stream)).toEqual([true, undefined, undefined]);
      expect(model.stepDowns?.()).toEqual([
        { refused: "to send a readable stream", instead: "a request without streaming" },
      ]);
    },
  );

  it.each([
    ["has lost a piece", { frame: (text) => text.replace(/(\{\\"find).*/, "$1") }],
    [
      "ends without a stop reason",
      {
        events: (events) => events.slice(0, family === "openai-responses" ? -1 : -2),
        frame: (text) => `${text}data: [DONE]\n\n`,
      },
    ],
  ])("that %s is paid for, and the next attempt is plain", async (_what, script) => {
    const { model, server } = await aModel({ family });
    server.respond = () => script;
    expect(await model.ask(long)).toMatchObject({ kind: "failed", retry: "later", billable: true });
    expect((await model.ask(long)).kind).toBe("complete");
    expect(server.calls.map(({ body }) => body.stream)).toEqual([true, undefined]);
  });

  it("that cannot be read is tried again later where the server only streams", async () => {
    const { model, server } = await aModel({ family });
    server.respond = ({ body }) =>
      body.stream ? { frame: () => "data: ping\n\n" } : { error: "Stream must be set to true" };
    expect(await model.ask(long)).toMatchObject({ kind: "failed", retry: "later", billable: false });
    expect(server.calls.map(({ body }) => body.stream)).toEqual([true, undefined, true]);
    server.queue({});
    expect((await model.ask(long)).kind).toBe("complete");
  });

  const failing = (error) =>
    ({
      openai: { error },
      anthropic: { type: "error", error },
      "openai-responses": { type: "response.failed", response: { status: "failed", output: [], error } },
    })[family];
  const opening = (events) =>
    ({
      openai: [{ choices: [{ delta: { role: "assistant", content: "" } }] }],
      anthropic: [
        events[0],
        { type: "content_block_start", content_block: { type: "text", text: "" } },
        { type: "ping" },
      ],
      "openai-responses": [events[0], { type: "response.output_item.added", item: { type: "message", content: [] } }],
    })[family];

  it.each([
    [
      { type: "overloaded_error", message: "Overloaded" },
      { retry: "later", detail: expect.stringContaining("529") },
    ],
    [
      { code: "rate_limit_exceeded", message: "Please try again in 11.054s. See the guide." },
      { retry: "later", retryAfterMs: 11_054, detail: expect.stringContaining("429") },
    ],
    [{ code: "429", message: "Retry in 1m30s" }, { retryAfterMs: 90_000 }],
    [{ code: "rate_limit_exceeded", message: "Try again in 20ms." }, { retryAfterMs: 20 }],
    [{ code: "server_error", message: "Broke." }, { retry: "later" }],
    [{ code: "insufficient_quota", message: "Over." }, { retry: "give-up" }],
    [
      { code: "invalid_prompt", message: "No." },
      { retry: "no", refused: true },
    ],
    [
      { code: "context_length_exceeded", message: "No." },
      { retry: "no", refused: true },
    ],
  ])("that fails with %j is paid for only after output", async (error, reply) => {
    const { model, server } = await aModel({ family });
    server.queue(
      { events: (events) => [...opening(events), failing(error)] },
      { events: (events) => [...events.slice(0, 2), failing(error)] },
    );
    expect(await model.ask(long)).toMatchObject({ kind: "failed", ...reply, billable: false });
    expect(await model.ask(long)).toMatchObject({ kind: "failed", ...reply, billable: true });
    expect(model.stepDowns?.()).toEqual([]);
  });

  it.each([
    "event: error\ndata: Overloaded\n\n",
    'error: {"code":503,"message":"Overloaded"}\n\n',
    ': wait\n\n{"error":{"message":"Overloaded"}}',
    'data: {"type":"error","message":"Overloaded"}\n\n',
  ])("may give its error as %j", async (text) => {
    const { model, server } = await aModel({ family });
    server.queue({ frame: () => text });
    expect(await model.ask(long)).toMatchObject({
      retry: "later",
      billable: false,
      detail: expect.stringContaining("Overloaded"),
    });
  });
});

it.each([
  ["an empty usage after the real one", { choices: [], usage: {} }, { kind: "complete", usage: { inputTokens: 8 } }],
  ["the whole message again", { choices: [{ message: { content: TEXT } }] }, { kind: "complete", text: TEXT }],
  ["a filter's late word", { choices: [{ finish_reason: "content_filter" }] }, { kind: "unfinished", refused: true }],
])("reads a Chat Completions stream that ends with %s", async (_what, chunk, reply) => {
  const { model, server } = await aModel();
  server.queue({ content: TEXT, events: (events) => [...events, chunk] });
  expect(await model.ask(long)).toMatchObject(reply);
});

it("takes the text of a Responses stream from its pieces when no event repeats it", async () => {
  const { model, server } = await aModel({ family: "openai-responses" });
  server.queue({
    content: TEXT,
    events: (events) => [...events.slice(0, 3), { type: "response.completed", response: {} }],
  });
  expect(await model.ask(long)).toMatchObject({ kind: "complete", text: TEXT });
});

it("settles at the usage that comes with an error after output", async () => {
  const { model, server } = await aModel({ family: "openai-responses" });
  const usage = { input_tokens: 70, output_tokens: 9 };
  const response = { status: "failed", output: [], usage, error: { code: "server_error", message: "Broke." } };
  server.queue({ content: TEXT, events: (events) => [...events.slice(0, -1), { type: "response.failed", response }] });
  expect(await model.ask(long)).toMatchObject({ kind: "failed", usage: { inputTokens: 70, outputTokens: 9 } });
});

it("keeps the prompt's count when the end of a Messages stream gives it as 0", async () => {
  const { model, server } = await aModel({ family: "anthropic" });
  const zeroed = (event) => (event.usage ? { ...event, usage: { ...event.usage, input_tokens: 0 } } : event);
  server.queue({ content: TEXT, events: (events) => events.map(zeroed) });
  expect((await model.ask(long)).usage.inputTokens).toBeGreaterThan(0);
});
