// `npm run pack:libraries -- [FOLDER]`: writes a tarball of each library. Unlike npm, pnpm resolves `workspace:*` in them.
import { resolve } from "node:path";
import { install, run } from "./workspace.mjs";

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");

install();
run('turbo run build --filter "./packages/*" --output-logs=errors-only', "inherit");
run(`pnpm --filter "./packages/*" --filter "!@demur/testkit" pack --pack-destination "${folder}"`, "inherit");
