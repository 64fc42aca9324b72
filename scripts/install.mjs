// For the npm scripts that need the dependencies and nothing else.
import { install } from "./workspace.mjs";

install();
