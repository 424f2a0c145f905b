// Headless browsers with WebGPU on the processor. They can reach nothing but loopback.
import { existsSync } from "node:fs";
import path from "node:path";

import { loadPackage } from "./packages.js";

/** @type {typeof import("puppeteer-core")} */
const puppeteer = loadPackage("puppeteer-core");

/**
 * @param {string} setting The environment variable that can name the program.
 * @param {string[]} names
 */
function findProgram(setting, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const program = process.env[setting] || candidates.find(existsSync);
  if (!program) {
    throw new Error(`${names[0]} is not in PATH: install it, or name it in ${setting}`);
  }
  return program;
}

/** A program may run for as long as it likes. */
const PATIENCE = { protocolTimeout: 0, timeout: 120000 };

export function startChromium() {
  return puppeteer.launch({
    ...PATIENCE,
    executablePath: findProgram("GESSO_CHROMIUM", ["chromium", "google-chrome"]),
    pipe: true,
    args: [
      "--enable-unsafe-webgpu",
      "--enable-features=Vulkan",
      "--use-angle=swiftshader",
      "--use-vulkan=swiftshader",
      "--use-webgpu-adapter=swiftshader",
      "--disable-gpu-watchdog",
      "--disable-component-update",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // it will not start as root with one
    ],
  });
}

/** It draws with the machine's Vulkan, and only to textures. */
export function startFirefox() {
  return puppeteer.launch({
    ...PATIENCE,
    browser: "firefox",
    executablePath: findProgram("GESSO_FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: {
      "dom.webgpu.enabled": true,
      "gfx.webgpu.ignore-blocklist": true,
      "dom.max_script_run_time": 0,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
    },
  });
}

/**
 * Waits for the program in a page to end, and gives its exit status.
 * @param {import("puppeteer-core").Page} page
 * @returns {Promise<number>}
 */
export function exitStatus(page) {
  return page.evaluate(async () => (await window.gessoEnding).status);
}

/**
 * The contents of a file that the program has left, if it has.
 * @param {import("puppeteer-core").Page} page
 * @param {string} file
 */
export async function takeFile(page, file) {
  const text = await page.evaluate(async (wanted) => {
    const { files } = await window.gessoEnding;
    if (!files?.analyzePath(wanted).exists) {
      return null;
    }
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([files.readFile(wanted)]));
    await new Promise((resolve) => (reader.onload = resolve));
    return String(reader.result).split(",")[1] ?? "";
  }, file);
  return text === null ? null : Buffer.from(text, "base64");
}
