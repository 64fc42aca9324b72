import { main } from "./main.js";

const cancellation = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => cancellation.abort());

process.exitCode = (await main(process.env, cancellation.signal)) ? 0 : 1;
