// Runs the service, off the page's thread. It is sent the compiled module first, and then letters as JSON,
// which it answers in order. crates/wasm is the other side.

/** @typedef {{memory: WebAssembly.Memory, reserve(length: number): void, buffer(): number, answer(): number}} Service */

const host = { random_word: () => crypto.getRandomValues(new BigUint64Array(1))[0] };
/** @type {Service} */
let service;

/** @param {string} letter */
function answer(letter) {
  // Any call may grow the memory, so a view of it is made again each time.
  const bytes = (/** @type {number} */ length) => new Uint8Array(service.memory.buffer, service.buffer(), length);
  const encoded = new TextEncoder().encode(letter);
  service.reserve(encoded.length);
  bytes(encoded.length).set(encoded);
  return new TextDecoder().decode(bytes(service.answer()));
}

addEventListener("message", (/** @type {MessageEvent<string | WebAssembly.Module>} */ { data }) => {
  if (typeof data === "string") postMessage(answer(data));
  else service = /** @type {Service} */ (new WebAssembly.Instance(data, { host }).exports);
});
