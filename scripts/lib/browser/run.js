// Usage: node run.js serve|chromium|firefox PAGE [ARGUMENT]...
//
// Serves the folder of a program's page, and prints the address or runs it in a headless browser.
// There the program's output and exit status become this one's. An argument that names a file here
// is served too, and the files after --out and --save are copied back.
import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";

import { serve } from "./server.js";

const OUTPUT_OPTIONS = ["--out", "--save"];

const [mode, pageFile, ...given] = process.argv.slice(2);
const server = await serve(path.dirname(pageFile));
/** This machine's paths, by the program's. @type {Map<string, string>} */
const outputs = new Map();

/** @type {(argument: string, index: number) => string} */
function translate(argument, index) {
  if (OUTPUT_OPTIONS.includes(given[index - 1])) {
    const inside = `/tmp/${index}-${path.basename(argument)}`;
    outputs.set(inside, argument);
    return inside;
  }
  const isFile = argument.includes(".") && statSync(argument, { throwIfNoEntry: false })?.isFile();
  return isFile ? server.share(argument) : argument;
}

/** @param {string} address */
async function runHeadless(address) {
  const { startChromium, startFirefox, exitStatus, takeFile } = await import("./browsers.js");
  const browser = await (mode === "firefox" ? startFirefox() : startChromium());
  try {
    const page = await browser.newPage();
    // The browser's own remarks have no arguments.
    page.on("console", (message) => {
      if (message.args().length > 0) {
        (message.type() === "log" ? process.stdout : process.stderr).write(`${message.text()}\n`);
      }
    });
    const crash = new Promise((_, reject) => page.on("error", reject));
    await page.goto(address, { timeout: 0 });
    const status = await Promise.race([exitStatus(page), crash]);
    for (const [inside, outside] of outputs) {
      const contents = await takeFile(page, inside);
      if (contents) {
        await writeFile(outside, contents);
      }
    }
    return status;
  } finally {
    await browser.close();
  }
}

try {
  const address = server.address(path.basename(pageFile), given.map(translate));
  if (mode === "serve") {
    console.log(address);
  } else {
    process.exitCode = await runHeadless(address).finally(server.close);
  }
} catch (error) {
  console.error(`${mode}: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
