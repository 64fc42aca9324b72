import type { Failure, Notice } from "../notices.js";
import type { Model, ModelChoice } from "../ports.js";
import type { Servers } from "./servers.js";

/** What the model's part was in a call that gave no answer, as far as that tells what else to try. */
export interface Setback {
  kind: "unpaid" | "refused" | "unreachable" | "other";
  failure: Failure;
  /** The one that its server gave away by cutting the prompt. */
  window?: number;
}

/** The model that a request goes to next, and those that gave it no answer before. */
export class ModelRoute {
  private constructor(
    readonly model: Model,
    private readonly planned: Model,
    private readonly run: { models: ModelChoice; servers: Servers },
    private readonly tried: ReadonlyMap<Model, Setback> = new Map(),
  ) {}

  /** A model that has let an earlier pass down is not waited for again while the fallback answers. */
  static from(planned: Model, run: ModelRoute["run"]): ModelRoute {
    const { letDowns } = run.servers;
    const direct = new ModelRoute(planned, planned, run);
    const { standIn } = direct;
    const isPassedOver = standIn && letDowns.has(planned) && !letDowns.has(standIn);
    return isPassedOver ? new ModelRoute(standIn, planned, run) : direct;
  }

  /** The fallback model, if it is still to be tried. */
  get standIn(): Model | undefined {
    const { fallback } = this.run.models;
    return fallback && fallback.name !== this.model.name && !this.tried.has(fallback) ? fallback : undefined;
  }

  /** Short money leads to the triage model, and a refusal or an outage to the fallback. */
  after(setback: Setback): ModelRoute | undefined {
    const { model, planned, run } = this;
    if (setback.kind === "unreachable") run.servers.letDowns.set(model, setback.failure);
    if (setback.kind === "other") return undefined;
    const tried = new Map(this.tried).set(model, setback);
    const candidates = setback.kind === "unpaid" ? [planned, run.models.triage] : [this.standIn, planned];
    const next = candidates.find((each) => each && !tried.has(each));
    return next && new ModelRoute(next, planned, run, tried);
  }

  /** Why the answer came from another model than the planned one, if it did. */
  get detour(): Notice | undefined {
    const { model, planned, run, tried } = this;
    if (model === planned) return undefined;
    if (model !== run.models.fallback) return { kind: "stepped-down", passes: 1, model: model.name };
    const [from, last] = [...tried].at(-1) ?? [planned];
    const failure = last?.failure ?? run.servers.letDowns.get(planned);
    return { kind: "fell-back", passes: 1, model: model.name, from: from.name, failure };
  }

  /** What became of a request that `last` ends. The first fault comes first, since it is the one to mend. */
  failure(last: Setback): Failure {
    const all = [...new Map(this.tried).set(this.model, last)];
    const isRefused = all.some(([, { failure }]) => failure.kind === "failed" && failure.isRefused);
    const details = all.flatMap(([model, { failure }]) => {
      if (failure.kind === "failed")
        return model === this.planned ? failure.detail : `On ${model.name}: ${failure.detail}`;
      return model === this.run.models.fallback ? `The budget could not pay for ${model.name}.` : [];
    });
    const isUnpaid = all.every(([, { failure }]) => failure.kind === "unpaid");
    const lackedMoney = all.some(([, { kind }]) => kind === "unpaid");
    return isUnpaid ? { kind: "unpaid" } : { kind: "failed", detail: details.join(" "), isRefused, lackedMoney };
  }
}
