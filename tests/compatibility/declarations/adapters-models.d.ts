import type { Models, Settings } from "./engine.js";

type Environment = Readonly<Record<string, string | undefined>>;
interface ConnectOptions {
  env: Environment;
  root?: string;
  keyless?: boolean;
}
interface Connection {
  models: Models;
  secrets: string[];
  keyFiles: string[];
  missingKey?: string;
}
declare function connectModels(settings: Settings, options: ConnectOptions): Promise<Connection>;

export { connectModels };
