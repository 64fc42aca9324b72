import { type PassCaller, tooSmall } from "./call.js";
import type { Outcome } from "./outcome.js";
import type { Pass } from "./pass.js";
import { fitted, maskedRequest, requestIn } from "./request.js";
import { followUp } from "./rounds.js";
import { ModelRoute } from "./route.js";

/** Asks for passes in turn. Without a `route`, each starts at the model that it was planned for. */
export async function attempt(
  caller: PassCaller,
  passes: readonly Pass[],
  route?: ModelRoute,
  shownWindow?: number,
): Promise<Outcome[]> {
  for (const pass of passes) if (pass !== caller.planned) caller.earmark(pass);
  const outcomes: Outcome[] = [];
  for (const pass of passes) {
    const start = route ?? ModelRoute.from(caller.run.models[pass.tier], caller.run);
    outcomes.push(...(await perform(caller, pass, start, shownWindow)));
  }
  return outcomes;
}

/** Goes on in parts, or on other models. `shownWindow` is one that the server gave away by cutting a prompt. */
async function perform(caller: PassCaller, pass: Pass, route: ModelRoute, shownWindow?: number): Promise<Outcome[]> {
  const { sources, servers } = caller.run;
  const { model } = route;
  const window = shownWindow ?? (await servers.windowOf(model));
  const parts = await fitted(pass, window, sources);
  if (parts[0] && parts[0] !== pass) {
    caller.steps.push({ kind: "small-window", model: model.name, window });
    return attempt(caller, parts, route, shownWindow);
  }

  const request = maskedRequest(requestIn(window, pass, sources), sources.masker);
  const answer = parts[0] ? await caller.call(route, window, request) : tooSmall(window);
  if (answer.kind === "answered") {
    return [caller.outcome({ pass, model, ...(await followUp(caller, pass, window, request, answer)) })];
  }
  if (answer.window && answer.window < window) return perform(caller, pass, route, answer.window);
  const next = route.after(answer);
  return next ? perform(caller, pass, next) : [caller.outcome({ pass, answers: [], failure: route.failure(answer) })];
}
