// A plain static host, and a line between a browser and a server that can fail.

import { readFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { extname, join } from "node:path";

/** Where `scripts/site` has built the app. */
export const SITE = process.env.SITE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "static-site");
const SUBFOLDER = "/some/where/";
/** It does not even know WebAssembly's. */
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const listen = (server) =>
  new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server.address().port)));

/** `edit(path, bytes)` may be set to change what is served. Giving nothing makes that file missing. */
export async function staticHost() {
  const host = { edit: (_, bytes) => bytes, locate: (path) => path };
  const server = createHttpServer(async (request, response) => {
    const path = request.url.startsWith(SUBFOLDER) ? request.url.slice(SUBFOLDER.length) || "index.html" : "none";
    const bytes = await readFile(join(SITE, host.locate(path))).then(
      (read) => host.edit(path, read),
      () => null,
    );
    response.writeHead(bytes ? 200 : 404, { "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  const port = await listen(server);
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(host, { port, path: SUBFOLDER, url: `http://127.0.0.1:${port}${SUBFOLDER}`, stop });
}

/** Passes connections on to `port`. `set("hang")` holds all bytes until `set("up")`, and `set("drop")` cuts them. */
export async function line(port, path = "/") {
  let state = "up";
  const sockets = new Set();
  const apply = (socket) =>
    ({ up: () => socket.resume(), hang: () => socket.pause(), drop: () => socket.destroy() })[state]();
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => to.write(bytes)).on("error", () => {});
      from.on("close", () => sockets.delete(from) && to.end());
      apply(from);
    }
  });
  const url = `http://127.0.0.1:${await listen(server)}${path}`;
  const set = (next) => {
    state = next;
    sockets.forEach(apply);
  };
  return { url, set, stop: () => server.close() && set("drop") };
}
