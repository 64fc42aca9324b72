import { setFlagsFromString } from "node:v8";
import { main } from "./main.js";

// fetch parses HTTP in WebAssembly. Optimising that takes 35 MB and more time than it saves on so few requests.
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

const cancellation = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => cancellation.abort());

process.exitCode = (await main(process.env, cancellation.signal)) ? 0 : 1;
