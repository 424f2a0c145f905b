// A web server on loopback, for a built program and the files that it is given.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

/** @type {Record<string, string | undefined>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

/** With these, a page's clock has a grain of 5 microseconds and not 100. */
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/**
 * @typedef {object} Server
 * @property {(page: string, parts?: string[]) => string} address That of a page, with arguments.
 * @property {(file: string) => string} share Serves a file's folder, and gives its path there.
 * @property {() => void} close
 */

/**
 * @param {string} root
 * @returns {Promise<Server>}
 */
export async function serve(root) {
  /** By a name that other users of this machine cannot guess. @type {Map<string, string>} */
  const shared = new Map();

  /** @param {string} target */
  function fileOf(target) {
    const wanted = path.posix.normalize(decodeURIComponent(target.split("?")[0]));
    const [, first, ...rest] = wanted.split("/");
    const folder = shared.get(first);
    return folder ? path.join(folder, ...rest) : path.join(root, first || "index.html", ...rest);
  }

  const server = createServer(async (request, response) => {
    try {
      const file = fileOf(request.url ?? "/");
      const contents = await readFile(file);
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store", ...ISOLATION });
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  return {
    address(page, parts = []) {
      const query = parts.length ? `?${parts.map(encodeURIComponent).join("&")}` : "";
      return `http://127.0.0.1:${port}/${page}${query}`;
    },
    share(file) {
      const name = randomUUID();
      shared.set(name, path.dirname(path.resolve(file)));
      return `${name}/${path.basename(file)}`;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
