import { describe, it } from "vitest";
import { FORGE_CONTRACT } from "../src/forge/index.js";
import { HOSTS } from "./hosts.fixture.js";

describe.each(HOSTS)("%s", (_name, start) => {
  it.each(FORGE_CONTRACT)("$name", async ({ check }) => {
    const host = await start();
    const find = ({ body }) => host.threads().find((each) => host.bodyOf(each) === body);
    await check({
      env: host.env,
      people: { author: "ada", writer: "grace" },
      open: host.open,
      push: (files) => host.repo.commit(files),
      postAsAuthor: (body) => host.post("ada", body),
      reply: (thread, login, body) => host.reply(find(thread), login, body),
      setResolved: (thread, login) => host.setResolved(find(thread), login),
      edit: (thread, body) => host.edit(host.firstOf(find(thread)), "grace", body),
      remove: (thread) => host.remove(find(thread)),
      refuseReading: host.refuseReading,
    });
  });
});
