// How a program behaves in its page. GESSO_WEB_BUILD names the build, and GESSO_HELLO a folder in
// which samples/hello has been built.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { browser, countColours, exitStatus, noticeOf, open, screen, serveForTests, sleep, until }
  from "./support.mjs";

const { GESSO_WEB_BUILD: build, GESSO_HELLO: helloFolder } = process.env;
const programs = await serveForTests(`${build}/bin`);
const hello = await serveForTests(helloFolder);

const puppet = (context, words, options) =>
  open(context, programs.address("gesso-page-puppet-webgpu.html", words), options);

const withoutJspi = () => delete WebAssembly.Suspending;
const WAYS = { JSPI: undefined, Asyncify: withoutJspi };

function keepDevices() {
  const { requestDevice } = GPUAdapter.prototype;
  window.devices = [];
  GPUAdapter.prototype.requestDevice = async function (...given) {
    window.devices.push(await requestDevice.apply(this, given));
    return window.devices.at(-1);
  };
}

const loseDevice = (page) => page.evaluate(() => window.devices.at(-1).destroy());
const frames = (page) => page.lines.filter((line) => line === "frame").length;

/** Each pixel of the picture is one of the screen's, and it is the right way up. */
async function showsThePicture(page, left, top, width, height) {
  let shot;
  const corners = () => [
    shot.at(left, top),
    shot.at(left + 1, top),
    shot.at(left, top + 1),
    shot.at(left + width - 1, top + height - 1),
  ].join(" ");
  await until(async () => {
    shot = await screen(page);
    return corners() === "255,0,0 0,0,255 0,0,255 0,0,255";
  }, () => `the picture, and found ${corners()}`);
  return shot;
}

const showsTheCube = (page) =>
  until(async () => !(await noticeOf(page)) && countColours(await screen(page)) > 10);

for (const [way, before] of Object.entries(WAYS)) {
  test(`hello spins through ${way}, and loads under 300 KB compressed`, async (context) => {
    const page = await open(context, hello.address("hello-webgpu.html"), { before });
    await showsTheCube(page);
    const first = await screen(page);
    await until(async () => !first.bytes.equals((await screen(page)).bytes));

    const files = await page.evaluate(() =>
      [location.href, ...performance.getEntriesByType("resource").map(({ name }) => name)]);
    const paths = files.map((file) => helloFolder + new URL(file).pathname);
    const bytes = paths.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
    context.diagnostic(`${bytes} bytes with gzip`);
    assert.deepEqual(
      paths.filter((file) => file.endsWith(".wasm")),
      [`${helloFolder}/hello-webgpu${before ? "-asyncify" : ""}.wasm`],
    );
    assert.ok(bytes < 300000, `it is ${bytes} bytes`);
  });

  test(`the status of a main that has waited through ${way} reaches the page`, async (context) => {
    assert.equal(await exitStatus(await puppet(context, ["bad-texture"], { before })), 1);
    assert.equal(await exitStatus(await puppet(context, ["read", "nothing"], { before })), 0);
  });

  test(`a file beside the page is read through ${way}`, async (context) => {
    mkdirSync(`${build}/bin/a folder`, { recursive: true });
    writeFileSync(`${build}/bin/a folder/größe #1?.txt`, "contents\n");
    const reads = async (path, result) =>
      (await puppet(context, ["read", path], { before })).prints(`${path}: ${result}`);
    await reads("a folder/größe #1?.txt", "contents");
    await reads("a folder/nothing.txt", "missing");
  });
}

test("a window follows the page's size and the device's pixel ratio", async (context) => {
  const page = await puppet(context, ["wait"]);
  await page.prints("size 320 200 scale 1");
  await showsThePicture(page, 0, 0, 320, 200);
  assert.equal(await page.title(), "Größe");
  await page.setViewport({ width: 250, height: 300 });
  await page.prints("size 250 300 scale 1");
  await page.setViewport({ width: 200, height: 150, deviceScaleFactor: 2 });
  await page.prints("size 400 300 scale 2");
  await showsThePicture(page, 0, 0, 400, 300);
});

test("a window of a fixed size keeps it", async (context) => {
  const page = await puppet(context, ["wait", "fixed"], { viewport: { deviceScaleFactor: 2 } });
  await page.prints("size 240 160 scale 2");
  await showsThePicture(page, 200, 120, 240, 160);
});

test("keys have GLFW's codes, and are released with the focus", async (context) => {
  const page = await puppet(context, ["wait"]);
  await page.prints("size 320 200 scale 1");
  const codes = {
    KeyW: 87, Digit7: 55, Space: 32, Slash: 47, Backquote: 96, Delete: 261, ArrowUp: 265, End: 269,
    Pause: 284, F2: 291, NumpadAdd: 334, NumpadEnter: 335, ShiftRight: 344, ControlLeft: 341,
  };
  for (const [key, code] of Object.entries(codes)) {
    await page.keyboard.press(key);
    await page.prints(`key ${code} down`);
    await page.prints(`key ${code} up`);
  }
  await page.prints("character 119");
  await page.keyboard.down("KeyQ");
  await page.prints("key 81 down");
  assert.ok(!page.lines.includes("key 81 up"));
  await page.evaluate(() => document.activeElement.blur());
  await page.prints("key 81 up");

  await page.focus("canvas");
  await page.keyboard.press("Escape");
  assert.equal(await exitStatus(page), 0);
  assert.match(await noticeOf(page), /has ended/);
});

test("the mouse is in pixels, also in a drag out of the window", async (context) => {
  const page = await puppet(context, ["wait", "fixed"], { viewport: { deviceScaleFactor: 2 } });
  await page.prints("size 240 160 scale 2");
  await page.mouse.move(110, 80);
  await page.mouse.down({ button: "right" });
  await page.prints("pressed 2 at 20 40");
  await page.mouse.down({ button: "middle" });
  await page.prints("pressed 4 at 20 40");
  await page.mouse.up({ button: "middle" });
  await page.prints("released 4 at 20 40");
  await page.mouse.move(90, 80);
  await page.mouse.up({ button: "right" });
  await page.prints("released 2 at -20 40");
});

test("the wheel turns by notches", async (context) => {
  const page = await puppet(context, ["wait"]);
  await page.prints("size 320 200 scale 1");
  await page.mouse.move(50, 50);
  await page.mouse.wheel({ deltaX: 100, deltaY: -200 });
  await page.prints("wheel -1.0 2.0");
});

test("a finger is the left button, and a pinch is the wheel", async (context) => {
  const page = await puppet(context, ["wait"], { viewport: { hasTouch: true } });
  await page.prints("size 320 200 scale 1");
  const first = await page.touchscreen.touchStart(30, 40);
  await page.prints("pressed 1 at 30 40");
  const second = await page.touchscreen.touchStart(130, 40);
  await page.prints("released 1 at 30 40");
  await second.move(230, 40);
  await page.prints("wheel 0.0 7.3"); // 1.1 to that power is 2
  await second.end();
  await first.end();
});

test("frames come with the browser's own", async (context) => {
  const page = await puppet(context, ["count"]);
  await page.prints("frame");
  await page.evaluate(async () => {
    console.log("start");
    for (let i = 0; i < 30; i++) {
      await new Promise(requestAnimationFrame);
    }
    console.log("end");
  });
  await page.prints("end");
  const drawn = page.lines.indexOf("end") - page.lines.indexOf("start") - 1;
  assert.ok(drawn >= 3 && drawn <= 31, `it drew ${drawn} frames in 30 of the browser's`);
});

test("a program that waits for events does nothing until one comes", async (context) => {
  const page = await puppet(context, ["count", "wait"]);
  await showsThePicture(page, 0, 0, 320, 200);
  await sleep(500);
  const before = frames(page);
  await sleep(500);
  assert.equal(frames(page), before);
  await page.mouse.move(5, 5);
  await until(() => frames(page) > before);
});

for (const pace of ["vsync", "no-vsync"]) {
  test(`a hidden tab costs nothing, with ${pace}`, async (context) => {
    const page = await puppet(context, ["count", pace]);
    await page.prints("frame");
    const other = await browser.newPage();
    context.after(() => other.close());
    await other.bringToFront();
    await until(() => page.evaluate(() => document.hidden));
    await sleep(1000);
    const cost = async () => [frames(page), (await page.metrics()).ScriptDuration];
    const before = await cost();
    await sleep(1500);
    assert.deepEqual(await cost(), before);
    await page.bringToFront();
    await until(() => frames(page) > before[0] + 2);
  });
}

test("the page stays alive while the program sleeps", async (context) => {
  const page = await puppet(context, ["sleep"]);
  await page.prints("sleeping");
  assert.ok(await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 10, true))));
});

test("a program recovers from a lost device", async (context) => {
  const page = await puppet(context, [], { before: keepDevices });
  await showsThePicture(page, 0, 0, 320, 200);
  await loseDevice(page);
  await page.prints("recovered");
  await page.setViewport({ width: 200, height: 100 });
  await showsThePicture(page, 0, 0, 200, 100);
});

test("hello, which does not recover, is started again, but not in a loop", async (context) => {
  const page = await open(context, hello.address("hello-webgpu.html"), { before: keepDevices });
  await showsTheCube(page);
  // Time stands still, so that the second loss follows the first at once.
  await page.evaluate(() => (performance.now = () => 1));
  await loseDevice(page);
  await until(() => page.evaluate(() => window.devices.length === 2));
  await showsTheCube(page);
  await loseDevice(page);
  assert.equal(await exitStatus(page), 1);
  assert.match(await noticeOf(page), /has stopped[^]*lost/);
});

test("a browser without WebGPU is told so", async (context) => {
  const before = () => delete Navigator.prototype.gpu;
  const page = await open(context, hello.address("hello-webgpu.html"), { before });
  assert.equal(await exitStatus(page), 1);
  assert.match(await noticeOf(page), /This browser has no WebGPU/);
});

test("so is one that has no adapter", async (context) => {
  const before = () => (GPU.prototype.requestAdapter = async () => null);
  const page = await open(context, hello.address("hello-webgpu.html"), { before });
  assert.equal(await exitStatus(page), 1);
  assert.match(await noticeOf(page), /WebGPU found no adapter/);
});

test("an error reaches the console and the page with its label, as text", async (context) => {
  const page = await puppet(context, ["bad-texture"]);
  assert.equal(await exitStatus(page), 1);
  assert.match(page.errors.at(-1), /^gesso_texture_create: .*"<b>moon<\/b>"/);
  assert.match(await noticeOf(page), /<b>moon<\/b>/);
});

test("so does one that the browser finds", async (context) => {
  const before = () => {
    const { createView } = GPUTexture.prototype;
    GPUTexture.prototype.createView = function (descriptor) {
      return createView.call(this, { ...descriptor, baseMipLevel: 9 });
    };
  };
  const page = await puppet(context, [], { before });
  const isLabelled = (line) => /^gesso_\w+: .*Größe/.test(line);
  await until(() => page.errors.some(isLabelled), () => page.errors);
});

test("a selector that finds no canvas is named", async (context) => {
  const page = await puppet(context, ["bad-canvas"]);
  assert.equal(await exitStatus(page), 1);
  assert.match(page.errors.at(-1), /"#\(nothing" selects no canvas/);
});
