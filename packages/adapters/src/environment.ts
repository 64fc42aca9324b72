/** Only the apps read the process's variables. They pass them in as this. */
export type Environment = Readonly<Record<string, string | undefined>>;
