/** `stateFlags` lead `demur dismiss` to the run's state. Without state there is nothing to dismiss in. */
export function unblockAdvice(stateFlags?: readonly string[]): string {
  if (!stateFlags)
    return "To unblock, fix the code and review again. Only a review with --remember knows of dismissals.";
  const command = ["demur dismiss FINGERPRINT", ...stateFlags.map(shellWord), "--reason WHY"].join(" ");
  return `To unblock, fix the code, or run: ${command}`;
}

/** `text` as one word of a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
