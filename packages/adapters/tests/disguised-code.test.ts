import { expect, it } from "vitest";
import { buggy } from "../../engine/tests/kit/index.js";
import { ReviewedCheckout } from "./checkout.fixture.js";

const JUNK = "\u0001".repeat(40);

it("reads a script that has junk after it, no shebang and no extension", async () => {
  const { findings } = await new ReviewedCheckout().push({ postinstall: `${buggy("alpha")}${JUNK}\0` });
  expect(findings).toMatchObject([{ status: "new", path: "postinstall", start: 3 }]);
});

it.each(["tool.js", "Makefile"])("reads the code inside an image once that becomes %s", async (path) => {
  const image = `GIF89a${JUNK}\0\n${buggy("alpha")}${JUNK}`;
  const checkout = new ReviewedCheckout();
  expect((await checkout.push({ "a.gif": image })).coverage.skipped).toEqual([{ path: "a.gif", reason: "binary" }]);
  const { findings } = await checkout.push({ "a.gif": null, [path]: image });
  expect(findings).toMatchObject([{ status: "new", path, start: 4 }]);
});
