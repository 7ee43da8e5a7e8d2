// Files that a person opens or saves.

import { h } from "./dom.js";
import { t } from "./words.js";

/** @param {string} label @param {(bytes: Uint8Array) => unknown} take @param {number} megabytes */
export function bytesPicker(label, take, megabytes) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const bytes = file.size <= megabytes * 2 ** 20 && new Uint8Array(await file.arrayBuffer());
    input.value = "";
    if (!bytes) throw new Error(t("file.too_large", { megabytes }));
    await take(bytes);
  });
  return h("label", { class: "chip" }, input, label);
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(t("file.not_utf8"));
  }
}

/** For files that the page itself reads. @param {string} label @param {(text: string) => unknown} take @param {number} megabytes */
export const filePicker = (label, take, megabytes) => bytesPicker(label, (bytes) => take(decode(bytes)), megabytes);

/** @param {string} name @param {string} text @param {string} type */
export function downloadText(name, text, type) {
  h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** @param {string} name @param {unknown} value saved as JSON */
export const download = (name, value) => downloadText(name, JSON.stringify(value, null, 2), "application/json");
