import type { Forge } from "./forge.js";

/** A run that takes a pull request's address among its options, in place of a forge. */
export function atAddress<Address, Options, Result>(
  open: (address: Address) => Forge | Promise<Forge>,
  run: (forge: Forge, options: Options) => Promise<Result>,
): (options: Address & Options) => Promise<Result> {
  return async (options) => run(await open(options), options);
}
