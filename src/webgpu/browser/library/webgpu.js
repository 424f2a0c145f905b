// The functions of script.h, and those of webgpu.h that need no C, as a library for Emscripten's
// linker.

const script = {
  /** By handle, from 1 on. @type {any[]} */
  values: [],
  /** @type {number[]} */
  freeHandles: [],
  /** By address. @type {Map<number, string>} */
  names: new Map(),
  /** The arguments of the next call, or the object or array in them that is open. @type {any} */
  open: [],
  /** What `open` lies in, from the arguments inward. @type {unknown[]} */
  outer: [],
  /** An exception belongs to no one device. @type {{device?: GPUDevice, error: unknown}[]} */
  errors: [],
  /** @type {GPUIndexFormat[]} */
  indices: ["uint16", "uint32"],
  /** Ends the wait, if there is one. @type {((result: null) => void) | null} */
  endWait: null,

  /** @type {(value: unknown) => number} */
  keep(value) {
    if (value === undefined || value === null) {
      return 0;
    }
    const handle = script.freeHandles.pop() ?? Math.max(script.values.length, 1);
    script.values[handle] = value;
    return handle;
  },

  /** @param {number} handle */
  release(handle) {
    if (handle) {
      script.values[handle] = undefined;
      script.freeHandles.push(handle);
    }
  },

  /** @type {(address: number) => string} */
  name(address) {
    let name = script.names.get(address);
    if (name === undefined) {
      name = UTF8ToString(address);
      script.names.set(address, name);
    }
    return name;
  },

  /** @type {(key: number, value: unknown) => void} */
  add(key, value) {
    if (key) {
      script.open[script.name(key)] = value;
    } else {
      script.open.push(value);
    }
  },

  /** @type {(key: number, container: object) => void} */
  begin(key, container) {
    script.add(key, container);
    script.outer.push(script.open);
    script.open = container;
  },

  /** @type {(self: number, method: number, quietly?: boolean) => unknown} */
  call(self, method, quietly) {
    const given = script.open;
    script.open = [];
    try {
      return script.values[self][script.name(method)](...given);
    } catch (error) {
      if (!quietly) {
        script.errors.push({ error });
      }
      return undefined;
    }
  },

  /** @type {(self: number, path: number) => any} */
  get(self, path) {
    const start = self ? script.values[self] : globalThis;
    return script.name(path).split(".").reduce((value, key) => value?.[key], start);
  },

  /** @type {(handle: number) => GPURenderPassEncoder} */
  pass: (handle) => script.values[handle],
};

/** @typedef {(...numbers: number[]) => unknown} Import */

/** @type {Record<string, Import>} */
const valueFunctions = {
  gso_js_number: (key, value) => script.add(key, value),
  gso_js_flag: (key, value) => script.add(key, value !== 0),
  gso_js_name: (key, name) => script.add(key, name ? script.name(name) : undefined),
  gso_js_handle: (key, handle) => script.add(key, script.values[handle]),
  gso_js_utf8: (key, text, length) => script.add(key, length ? UTF8ToString(text, length) : ""),
  gso_js_bytes: (key, bytes, size) => script.add(key, HEAPU8.subarray(bytes, bytes + size)),
  gso_js_entry(key, length, value) {
    script.open[UTF8ToString(key, length)] = value;
  },
  gso_js_object: (key) => script.begin(key, {}),
  gso_js_array: (key) => script.begin(key, []),
  gso_js_end() {
    script.open = script.outer.pop();
  },

  gso_js_call(self, method) {
    script.call(self, method);
  },
  gso_js_make: (self, method) => script.keep(script.call(self, method)),
  gso_js_ask: (self, method) => Boolean(script.call(self, method)),
  gso_js_try: (self, method) => script.keep(script.call(self, method, true)),
  gso_js_release: (handle) => script.release(handle),

  gso_js_get: (self, path) => script.keep(script.get(self, path)),
  gso_js_get_number: (self, path, absent) => Number(script.get(self, path) ?? absent),
  gso_js_get_text: (self, path) => stringToNewUTF8(String(script.get(self, path) ?? "")),
  gso_js_set_number(self, key, value) {
    script.values[self][script.name(key)] = value;
  },
  gso_js_copy_out: (buffer, bytes) => HEAPU8.set(new Uint8Array(script.values[buffer]), bytes),
};

/** @type {Record<string, Import>} */
const eventFunctions = {
  gso_js_watch(promise) {
    const outcome = {};
    /** @param {object} result */
    const settle = (result) => {
      Object.assign(outcome, result, { settled: true });
      script.endWait?.(null);
    };
    (script.values[promise] ?? Promise.reject(new Error("the call failed"))).then(
      (/** @type {unknown} */ value) => settle({ value }),
      (/** @type {unknown} */ failure) => settle({ failure }),
    );
    script.release(promise);
    return script.keep(outcome);
  },

  gso_js_wait: (milliseconds) =>
    Asyncify.handleAsync(async () => {
      const settling = new Promise((resolve) => (script.endWait = resolve));
      const end = () => script.endWait?.(null);
      const timer = milliseconds < 2 ** 31 ? setTimeout(end, milliseconds) : undefined;
      await settling;
      clearTimeout(timer);
    }),

  gso_js_follow_device(handle) {
    /** @type {GPUDevice} */
    const device = script.values[handle];
    device.onuncapturederror = ({ error }) => script.errors.push({ device, error });
    // The page starts the program again if it ends for this reason.
    Module.deviceWasLost = false;
    device.lost.then(() => (Module.deviceWasLost ||= script.values[handle] === device));
  },

  gso_js_next_error(handle) {
    const own = script.values[handle];
    const index = script.errors.findIndex(({ device = own }) => device === own);
    return index < 0 ? 0 : script.keep(script.errors.splice(index, 1)[0].error);
  },
};

/**
 * Each is one call of the browser's, which allocates nothing. An unsigned integer arrives signed.
 * @type {Record<string, Import>}
 */
const drawFunctions = {
  wgpuRenderPassEncoderSetPipeline: (pass, pipeline) =>
    script.pass(pass).setPipeline(script.values[pipeline]),
  wgpuRenderPassEncoderSetBindGroup: (pass, index, group, count, offsets) =>
    count
      ? script.pass(pass).setBindGroup(index, script.values[group], HEAPU32, offsets >> 2, count)
      : script.pass(pass).setBindGroup(index, script.values[group]),
  gso_js_set_vertex_buffer: (pass, slot, buffer, offset, size) =>
    size < 0
      ? script.pass(pass).setVertexBuffer(slot, script.values[buffer], offset)
      : script.pass(pass).setVertexBuffer(slot, script.values[buffer], offset, size),
  gso_js_set_index_buffer: (pass, buffer, wide, offset, size) =>
    size < 0
      ? script.pass(pass).setIndexBuffer(script.values[buffer], script.indices[wide], offset)
      : script.pass(pass).setIndexBuffer(script.values[buffer], script.indices[wide], offset, size),
  wgpuRenderPassEncoderDraw: (pass, count, instances, first, instance) =>
    script.pass(pass).draw(count >>> 0, instances >>> 0, first >>> 0, instance >>> 0),
  wgpuRenderPassEncoderDrawIndexed: (pass, count, instances, first, base, instance) =>
    script.pass(pass).drawIndexed(count >>> 0, instances >>> 0, first >>> 0, base, instance >>> 0),
  gso_js_draw_indirect: (pass, buffer, offset) =>
    script.pass(pass).drawIndirect(script.values[buffer], offset),
  gso_js_draw_indexed_indirect: (pass, buffer, offset) =>
    script.pass(pass).drawIndexedIndirect(script.values[buffer], offset),
};

const webgpuLibrary = {
  $script: script,
  $script__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  gso_js_wait__async: true,
  ...valueFunctions,
  ...eventFunctions,
  ...drawFunctions,
};

autoAddDeps(webgpuLibrary, "$script");
addToLibrary(webgpuLibrary);
