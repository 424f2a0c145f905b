import { createRequire } from "node:module";

/** Loads one of the packages in package.json, which scripts/setup installs in .deps. */
export const loadPackage = createRequire(new URL("../../../.deps/node/", import.meta.url));
