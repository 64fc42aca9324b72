export const EXIT = {
  passed: 0,
  blocked: 1,
  /** The review is incomplete, or there was none: a mistake in the arguments, or an error. */
  failed: 2,
  signalled: { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 },
} as const;
