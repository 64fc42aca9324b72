import { main } from "./main.js";

process.exitCode = (await main(process.env)) ? 0 : 1;
