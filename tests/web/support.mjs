// One headless Chromium for all the tests of a file, and the pages that they open in it.
import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startChromium } from "../../scripts/lib/browser/browsers.js";
import { serve } from "../../scripts/lib/browser/server.js";

export { exitStatus, takeFile } from "../../scripts/lib/browser/browsers.js";
export { sleep };

export const browser = await startChromium();
after(() => browser.close());

export async function serveForTests(folder) {
  const server = await serve(folder);
  after(server.close);
  return server;
}

export async function until(condition, describe = () => String(condition)) {
  const deadline = Date.now() + 90000;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `waited in vain for ${describe()}`);
    await sleep(20);
  }
}

/** The page gains `lines` and `errors`, which the program prints, and `prints` to await a line. */
export async function open(context, address, { before, viewport } = {}) {
  const page = await browser.newPage();
  context.after(() => page.close());
  page.lines = [];
  page.errors = [];
  page.on("console", (message) => {
    if (message.args().length > 0) {
      (message.type() === "log" ? page.lines : page.errors).push(message.text());
    }
  });
  page.prints = (line) =>
    until(
      () => page.lines.includes(line),
      () => `"${line}" among:\n${[...page.lines.slice(-20), ...page.errors].join("\n")}`,
    );
  await page.setViewport({ width: 320, height: 200, ...viewport });
  if (before) {
    await page.evaluateOnNewDocument(before);
  }
  await page.goto(address, { timeout: 0 });
  return page;
}

/** A PNG file's size and its RGBA bytes, as the browser decodes it. */
export async function decode(page, png) {
  const { width, height, text } = await page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]), {
      colorSpaceConversion: "none",
    });
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    const painter = canvas.getContext("2d", { willReadFrequently: true });
    painter.drawImage(bitmap, 0, 0);
    const { data } = painter.getImageData(0, 0, bitmap.width, bitmap.height);
    const bytes = new Uint8Array(data.buffer);
    return { width: bitmap.width, height: bitmap.height, text: bytes.toBase64() };
  }, Buffer.from(png).toString("base64"));
  const bytes = Buffer.from(text, "base64");
  const at = (x, y) => [...bytes.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, bytes, at };
}

export async function screen(page) {
  return decode(page, await page.screenshot());
}

/** At five bits a channel. */
export function countColours({ bytes }) {
  const seen = new Set();
  for (let at = 0; at < bytes.length; at += 4) {
    seen.add(bytes.readUInt32LE(at) & 0xf8f8f8);
  }
  return seen.size;
}

export function noticeOf(page) {
  return page.$eval("#gesso-notice", (notice) => (notice.hidden ? "" : notice.innerText));
}
