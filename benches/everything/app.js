// node app.js WASM: answers the request on stdin with the app's service, as its worker does.

import { readFileSync } from "node:fs";

const host = { random_word: () => 1n };
const { exports: service } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])), { host });
const bytes = (length) => new Uint8Array(service.memory.buffer, service.buffer(), length);

const letter = Buffer.from(`{"request": ${readFileSync(0, "utf8")}, "table": null}`);
service.reserve(letter.length);
bytes(letter.length).set(letter);
const { response } = JSON.parse(Buffer.from(bytes(service.answer())).toString());
if (response.call === "refused") {
  console.error(JSON.stringify(response));
  process.exitCode = 1;
}
