// The functions of browser.h, as a library for Emscripten's linker.
// That cannot copy an async method, so those are arrow functions.

const browser = {
  /** The paths that have been looked for on the server. @type {Set<string>} */
  sought: new Set(),
  /** What waits for a message on `channel`. @type {(() => void)[]} */
  sleepers: [],
  /** @type {MessageChannel | null} */
  channel: null,
  /** Whether a frame has been waited for since the program last took its events. */
  paced: false,

  /**
   * Resolves in a task of its own. A timer would take 4 ms to do that.
   * @returns {Promise<void>}
   */
  turn() {
    if (!browser.channel) {
      browser.channel = new MessageChannel();
      browser.channel.port1.onmessage = () => browser.sleepers.shift()?.();
    }
    browser.channel.port2.postMessage(null);
    return new Promise((resolve) => browser.sleepers.push(resolve));
  },

  /** @param {number} milliseconds */
  sleep: async (milliseconds) => {
    const end = performance.now() + milliseconds;
    if (milliseconds >= 1) {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
    }
    do {
      await browser.turn();
    } while (performance.now() < end);
  },

  sight: async () => {
    await browser.turn();
    while (document.hidden) {
      await new Promise((resolve) => {
        document.addEventListener("visibilitychange", resolve, { once: true });
      });
    }
  },

  /** With Asyncify, Emscripten would not notice that a `main` which has waited returns. */
  followMain() {
    if (Asyncify.currData) {
      Asyncify.whenDone().then(_exit).catch(handleException);
    }
  },

  /** @param {string} path Absolute, with no "." or "..", so it cannot leave the page's folder. */
  fetch: async (path) => {
    const address = "." + path.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(address);
    if (response.redirected && response.url.endsWith("/")) {
      FS.mkdirTree(path);
    } else if (response.ok) {
      const contents = new Uint8Array(await response.arrayBuffer());
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, contents, { canOwn: true });
    } else if (response.status !== 404) {
      throw new Error(`the server answered with ${response.status}`);
    }
  },
};

const browserLibrary = {
  $browser: browser,
  $browser__deps: ["$addOnPostRun", "$handleException", "exit"],
  $browser__postset: "addOnPostRun(browser.followMain);",

  gso_browser_sleep__async: true,
  /** @param {number} milliseconds */
  gso_browser_sleep: (milliseconds) => Asyncify.handleAsync(() => browser.sleep(milliseconds)),

  gso_browser_await_sight__async: true,
  gso_browser_await_sight: () => Asyncify.handleAsync(browser.sight),

  gso_browser_await_frame__async: true,
  gso_browser_await_frame: () =>
    Asyncify.handleAsync(async () => {
      await new Promise(requestAnimationFrame);
      browser.paced = true;
    }),

  gso_browser_fetch__async: true,
  gso_browser_fetch__deps: ["$FS", "$PATH_FS", "$UTF8ToString"],
  /** @param {number} name */
  gso_browser_fetch: (name) =>
    Asyncify.handleAsync(async () => {
      const path = PATH_FS.resolve(UTF8ToString(name));
      const isMissing = !path.startsWith("/tmp/") && !FS.analyzePath(path).exists;
      if (isMissing && !browser.sought.has(path)) {
        browser.sought.add(path);
        await browser.fetch(path).catch((/** @type {Error} */ error) => {
          browser.sought.delete(path);
          err(`cannot fetch ${path}: ${error.message}`);
        });
      }
    }),
};

autoAddDeps(browserLibrary, "$browser");
addToLibrary(browserLibrary);
