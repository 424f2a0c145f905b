// The functions of canvas.h, as a library for Emscripten's linker.

/**
 * @typedef {object} Pane
 * @property {HTMLCanvasElement} element
 * @property {number[][]} events Each is a gso_canvas_event that the program has yet to take.
 * @property {Set<number>} keys Those that are down.
 * @property {number} buttons A bit for each that is down.
 * @property {Map<number, PointerEvent>} fingers The last event of each that touches.
 * @property {ResizeObserver} observer
 * @property {ResizeObserverSize | undefined} exactSize In pixels, where the browser tells that.
 */

const canvases = {
  kinds: { key: 0, character: 1, button: 2, motion: 3, enter: 4, wheel: 5 },
  actions: { release: 0, press: 1, repeat: 2 },
  /** @type {Map<number, Pane>} */
  open: new Map(),
  woken: false,
  /** Ends the wait, if there is one. @type {(() => void) | null} */
  endWait: null,

  /** Runs of names of KeyboardEvent.code, by GLFW's code for the first of each. */
  keyRuns: {
    32: "Space",
    39: "Quote",
    44: "Comma Minus Period Slash",
    59: "Semicolon",
    61: "Equal",
    91: "BracketLeft Backslash BracketRight",
    96: "Backquote",
    161: "IntlBackslash",
    256: "Escape Enter Tab Backspace Insert Delete",
    262: "ArrowRight ArrowLeft ArrowDown ArrowUp PageUp PageDown Home End",
    280: "CapsLock ScrollLock NumLock PrintScreen Pause",
    330: "NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd",
    335: "NumpadEnter NumpadEqual",
    340: "ShiftLeft ControlLeft AltLeft MetaLeft",
    344: "ShiftRight ControlRight AltRight MetaRight ContextMenu",
  },

  /**
   * GLFW's code for a place on the keyboard, or -1.
   * @param {string} code
   */
  keyOf(code) {
    const [, character, digit, number] =
      /^(?:(?:Key|Digit)(.)|Numpad(\d)|F(1?\d|2[0-5]))$/.exec(code) ?? [];
    if (character) {
      return character.charCodeAt(0);
    }
    if (digit || number) {
      return digit ? 320 + Number(digit) : 289 + Number(number);
    }
    for (const [first, names] of Object.entries(canvases.keyRuns)) {
      const index = names.split(" ").indexOf(code);
      if (index >= 0) {
        return Number(first) + index;
      }
    }
    return -1;
  },

  /** @param {number} number */
  find: (number) => /** @type {Pane} */ (canvases.open.get(number)),

  wake() {
    canvases.woken = true;
    canvases.endWait?.();
  },

  /**
   * @param {Pane} pane
   * @param {number} kind
   * @param {number} first
   * @param {number} [second]
   * @param {KeyboardEvent | MouseEvent} [cause]
   */
  post(pane, kind, first, second = 0, cause = undefined) {
    const held = cause ? [cause.shiftKey, cause.ctrlKey, cause.altKey, cause.metaKey] : [];
    const modifiers = held.reduce((bits, down, bit) => bits | (Number(down) << bit), 0);
    pane.events.push([kind, first, second, modifiers]);
    canvases.wake();
  },

  /** @param {Pane} pane */
  followKeys(pane) {
    const { element, keys } = pane;
    const { kinds, actions } = canvases;
    element.onkeydown = (event) => {
      const key = canvases.keyOf(event.code);
      canvases.post(pane, kinds.key, key, keys.has(key) ? actions.repeat : actions.press, event);
      keys.add(key);
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (!isShortcut && [...event.key].length === 1) {
        canvases.post(pane, kinds.character, event.key.codePointAt(0) ?? 0);
      }
      // The user can still leave the canvas, and work the browser.
      if (!isShortcut && !event.altKey && !/^(Tab|F\d+)$/.test(event.code)) {
        event.preventDefault();
      }
    };
    element.onkeyup = (event) => {
      const key = canvases.keyOf(event.code);
      if (keys.delete(key)) {
        canvases.post(pane, kinds.key, key, actions.release, event);
      }
    };
    element.onfocus = canvases.wake;
    element.onblur = () => {
      keys.forEach((key) => canvases.post(pane, kinds.key, key, actions.release));
      keys.clear();
      canvases.wake();
    };
  },

  /**
   * Two fingers that part turn the wheel forward, by a notch for each tenth of their distance.
   * @param {Pane} pane
   * @param {PointerEvent} event
   */
  followFinger(pane, event) {
    const spread = () => {
      const [a, b] = pane.fingers.values();
      return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    };
    const before = spread();
    if (event.buttons) {
      pane.fingers.set(event.pointerId, event);
    } else {
      pane.fingers.delete(event.pointerId);
    }
    if (event.type === "pointermove" && before > 0 && spread() > 0) {
      canvases.post(pane, canvases.kinds.wheel, 0, Math.log(spread() / before) / Math.log(1.1));
    }
  },

  /**
   * The first finger is the mouse, with its left button down until another finger joins it.
   * @param {Pane} pane
   * @param {PointerEvent} event
   */
  followPointer(pane, event) {
    const { kinds } = canvases;
    if (event.pointerType === "touch") {
      canvases.followFinger(pane, event);
    }
    if (event.isPrimary && event.type !== "pointercancel") {
      const { left, top } = pane.element.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      canvases.post(pane, kinds.motion, x * devicePixelRatio, y * devicePixelRatio);
    }
    const buttons = event.isPrimary && pane.fingers.size < 2 ? event.buttons : 0;
    for (let button = 0; button < 5; button++) {
      if ((buttons ^ pane.buttons) & (1 << button)) {
        canvases.post(pane, kinds.button, button, (buttons >> button) & 1, event);
      }
    }
    pane.buttons = buttons;
  },

  /** @param {Pane} pane */
  followMouse(pane) {
    const { element } = pane;
    const { kinds } = canvases;
    /** @param {PointerEvent} event */
    const follow = (event) => canvases.followPointer(pane, event);
    element.onpointermove = element.onpointerup = element.onpointercancel = follow;
    element.onpointerdown = (event) => {
      element.focus();
      element.setPointerCapture(event.pointerId);
      follow(event);
    };
    element.onpointerenter = element.onpointerleave = (event) => {
      if (event.isPrimary) {
        canvases.post(pane, kinds.enter, Number(event.type === "pointerenter"));
      }
    };
    element.oncontextmenu = (event) => event.preventDefault();
    element.onwheel = (event) => {
      const notch = [100, 3, 1][event.deltaMode]; // in pixels, lines or pages
      canvases.post(pane, kinds.wheel, -event.deltaX / notch, -event.deltaY / notch);
      event.preventDefault();
    };
  },

  /** @param {number} seconds */
  wait: async (seconds) => {
    if (seconds > 0 && !canvases.woken) {
      const scale = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      scale.onchange = canvases.wake;
      const timer = seconds < Infinity ? setTimeout(canvases.wake, seconds * 1000) : undefined;
      await new Promise((resolve) => (canvases.endWait = () => resolve(null)));
      clearTimeout(timer);
      scale.onchange = canvases.endWait = null;
    }
    // After a wait for the browser's frame, the events are in, and the picture is wanted now.
    if (seconds > 0 || !browser.paced) {
      await browser.sight();
    }
    canvases.woken = browser.paced = false;
  },
};

const canvasLibrary = {
  $canvases: canvases,
  $canvases__deps: ["$browser"],

  /** @type {(number: number, ...rest: [number, number, boolean, boolean]) => void} */
  gso_canvas_open(number, width, height, scaled, fills) {
    const element = document.createElement("canvas");
    const unit = scaled ? 1 : devicePixelRatio;
    element.id = `gesso-window-${number}`;
    element.tabIndex = 0;
    // Its size on the page must not follow that of its pixels, which follows it.
    element.style.cssText =
      "contain: size; touch-action: none; outline: none; min-width: 0; min-height: 0;" +
      (fills
        ? `flex: ${width} 1 0; width: 100%; height: 100%`
        : `flex: none; width: ${width / unit}px; height: ${height / unit}px`);
    (document.getElementById("gesso-windows") ?? document.body).append(element);

    /** @type {Pane} */
    const pane = {
      element,
      events: [],
      keys: new Set(),
      buttons: 0,
      fingers: new Map(),
      exactSize: undefined,
      observer: new ResizeObserver(([entry]) => {
        pane.exactSize = entry.devicePixelContentBoxSize?.[0];
        canvases.wake();
      }),
    };
    canvases.open.set(number, pane);
    pane.observer.observe(element);
    canvases.followKeys(pane);
    canvases.followMouse(pane);
    // In a frame, it leaves the keyboard with the page around it.
    if (canvases.open.size === 1 && (window === top || document.hasFocus())) {
      element.focus({ preventScroll: true });
    }
  },

  /** @param {number} number */
  gso_canvas_close(number) {
    const { observer, element } = canvases.find(number);
    observer.disconnect();
    element.remove();
    canvases.open.delete(number);
  },

  gso_canvas_set_title__deps: ["$UTF8ToString"],
  /** @type {(number: number, title: number) => void} */
  gso_canvas_set_title(number, title) {
    canvases.find(number).element.ariaLabel = UTF8ToString(title);
    if (number === canvases.open.keys().next().value) {
      document.title = UTF8ToString(title);
    }
  },

  /** @type {(number: number, state: number) => void} */
  gso_canvas_measure(number, state) {
    const { element, exactSize } = canvases.find(number);
    const { width, height } = element.getBoundingClientRect();
    /** @type {(units: number, exact?: number) => number} The exact size can be out of date. */
    const pixels = (units, exact = Infinity) =>
      Math.abs(units * devicePixelRatio - exact) < 1 ? exact : Math.round(units * devicePixelRatio);
    const size = [pixels(width, exactSize?.inlineSize), pixels(height, exactSize?.blockSize)];
    const focused = document.hasFocus() && document.activeElement === element;
    HEAPF64.set([...size, devicePixelRatio, Number(focused)], state / 8);
  },

  gso_canvas_wait__async: true,
  /** @param {number} seconds */
  gso_canvas_wait: (seconds) => Asyncify.handleAsync(() => canvases.wait(seconds)),

  gso_canvas_wake: () => canvases.wake(),

  /** @type {(number: number, event: number) => boolean} */
  gso_canvas_next_event(number, event) {
    const next = canvases.find(number).events.shift();
    HEAPF64.set(next ?? [], event / 8);
    return next !== undefined;
  },
};

autoAddDeps(canvasLibrary, "$canvases");
addToLibrary(canvasLibrary);
