// Each sample draws Vulkan's picture in a browser, and runs in the gallery. GESSO_WEB_BUILD and
// GESSO_BUILD name the two builds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { countColours, decode, exitStatus, open, serveForTests, takeFile, until }
  from "./support.mjs";

const AGREEMENT = 0.99;
const TOLERANCE = 3;
const FEWEST_COLOURS = 100;

const folder = `${process.env.GESSO_WEB_BUILD}/gallery`;
const gallery = await serveForTests(folder);
const onVulkan = (...words) =>
  execFileSync(`${process.env.GESSO_BUILD}/bin/gesso-demo-vulkan`, words, {
    cwd: folder,
    stdio: "pipe",
  }).toString();
const samples = onVulkan("--list").match(/^\w+/gm);

function agreement(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  let close = 0;
  for (let at = 0; at < first.bytes.length; at += 4) {
    const isClose = (i) => Math.abs(first.bytes[at + i] - second.bytes[at + i]) <= TOLERANCE;
    close += [0, 1, 2, 3].every(isClose);
  }
  return close / (first.width * first.height);
}

// The sizes are those of tests/demo/samples.c.
const OPTIONS = {
  crowd: ["--size", "1280x720"],
  image: ["pictures/level.png"],
};

for (const sample of samples) {
  test(`${sample} agrees with Vulkan`, async (context) => {
    const words = [sample, ...(OPTIONS[sample] ?? ["--size", "480x270", "--frames", "2"])];
    const reference = `${process.env.GESSO_WEB_BUILD}/vulkan.png`;
    onVulkan(...words, "--out", reference);
    const address = gallery.address("gesso-demo-webgpu.html", [
      ...words, "--debug", "--out", "/tmp/out.png",
    ]);
    const page = await open(context, address);
    assert.equal(await exitStatus(page), 0, page.errors.join("\n"));

    const picture = await decode(page, await takeFile(page, "/tmp/out.png"));
    const share = agreement(picture, await decode(page, readFileSync(reference)));
    context.diagnostic(`on ${(100 * share).toFixed(2)}% of pixels`);
    assert.ok(countColours(picture) >= FEWEST_COLOURS);
    assert.ok(share >= AGREEMENT, `they agree on ${100 * share}% of pixels`);
  });
}

for (const [width, height] of [[1280, 720], [360, 720]]) {
  test(`the gallery shows a sample and its source at a width of ${width}`, async (context) => {
    const viewport = { width, height };
    const page = await open(context, `${gallery.address("")}#formats`, { viewport });
    const showsSource = (file) => {
      const source = readFileSync(new URL(`../../samples/${file}`, import.meta.url), "utf8");
      return until(async () => source === (await page.$eval("#code", (code) => code.textContent)));
    };
    await showsSource("formats/formats.c");
    const listed = await page.$$eval("#samples a", (links) => links.map((link) => link.innerText));
    assert.deepEqual(listed, samples);

    await page.click("a[href='#triangle']");
    await showsSource("triangle/triangle.c");
    await page.click("#files button:last-child");
    await showsSource("triangle/triangle.glsl");
    assert.match(await page.$eval("#summary", (text) => text.textContent), /^a mesh, a pipeline/);
    const frame = await page.$("#program");
    await (await frame.contentFrame()).waitForSelector("canvas");
    await until(async () => countColours(await decode(page, await frame.screenshot())) >= 500);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}
