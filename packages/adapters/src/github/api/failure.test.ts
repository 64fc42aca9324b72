import { expect, it } from "vitest";
import { failureOf } from "./failure.js";

it.each([
  ["self-signed certificate in certificate chain", "NODE_EXTRA_CA_CERTS"],
  ["other side closed", "run again"],
])("follows a connection's %j with advice on %s", (detail, advice) => {
  const { message } = failureOf({ to: "read", needs: "contents: read" }, { kind: "unclear", detail });
  expect(message).toContain(advice);
});
