// Runs the program that the page's body names, with the parts of the address's query as its
// arguments. When the program ends, the page says why.

const ERROR_LINES = 12;
/** A program that loses its device sooner than this after a restart is not started yet again. */
const RESTART_MILLISECONDS = 10000;

const { program: name, fallback } = document.body.dataset;
const notice = /** @type {HTMLElement} */ (document.getElementById("gesso-notice"));

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} errors
 */
function tell(title, text, errors) {
  const [heading, paragraph, log, again] = notice.children;
  heading.textContent = title;
  paragraph.textContent = text;
  log.textContent = errors.join("\n");
  again.removeAttribute("hidden");
  notice.className = "";
  notice.hidden = false;
}

/** @param {string[]} errors */
function tellOfFailure(errors) {
  if (!isSecureContext) {
    tell("WebGPU needs a secure page", "Open this page with https, or from localhost.", []);
  } else if (!navigator.gpu) {
    const advice = "Try a recent Chrome, Edge, Firefox or Safari, or turn WebGPU on in this one.";
    tell("This browser has no WebGPU", `The program needs it to draw. ${advice}`, []);
  } else {
    tell("The program has stopped", "", errors);
  }
}

/**
 * Runs the program to its end.
 * @param {GessoModule} module Emscripten adds the program's exports to it.
 * @returns {Promise<number>} The exit status.
 */
async function run(module) {
  // The second build waits by unwinding its own stack, and so is larger and slower.
  const build = "Suspending" in WebAssembly ? name : fallback;
  const { default: start } = await import(`./${build}.js`);
  return new Promise((resolve, reject) => {
    // A crash after the first wait reaches no caller of ours.
    addEventListener("error", (event) => reject(event.error));
    addEventListener("unhandledrejection", (event) => reject(event.reason));
    module.thisProgram = name;
    module.arguments = location.search.slice(1).split("&").filter(Boolean).map(decodeURIComponent);
    module.onRuntimeInitialized = () => (notice.hidden = true);
    module.onExit = resolve;
    start(module).catch(reject);
  });
}

/**
 * A program that does not recover from a lost device by itself is started again.
 * @returns {Promise<GessoEnding>}
 */
async function runAndReport(earliestRestart = 0) {
  /** @type {string[]} */
  let errors = [];
  /** @type {GessoModule} */
  const module = {
    printErr(line) {
      errors = [...errors, line].slice(-ERROR_LINES);
      console.error(line);
    },
  };
  const status = await run(module).catch((/** @type {Error} */ error) => {
    module.printErr(String(error));
    return 1;
  });
  if (status !== 0 && module.deviceWasLost && performance.now() >= earliestRestart) {
    document.getElementById("gesso-windows")?.replaceChildren();
    return runAndReport(performance.now() + RESTART_MILLISECONDS);
  }
  if (status === 0) {
    tell("The program has ended", "", errors);
  } else {
    tellOfFailure(errors);
  }
  return { status, files: module.FS };
}

window.gessoEnding = runAndReport();

export {};
