// Files that a person opens.

import { h } from "../core/nodes.js";
import { to, withEffect } from "../core/state.js";
import { t } from "../words.js";

/** @import { Step, Tools } from "../core/state.js" */

/** @param {Tools} _ @param {Blob} file @param {number} megabytes */
export async function readText(_, file, megabytes) {
  if (file.size > megabytes * 2 ** 20) throw new Error(t("file.too_large", { megabytes }));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const [sound] = new TextDecoder(encoding).decode(bytes).split("\ufffd");
    throw new Error(t("refusal.not_utf8", { line: sound.split("\n").length }));
  }
}

/** @param {string} label @param {(tools: Tools, file: Blob, megabytes: number) => unknown} work that reads it
 * @param {number} megabytes @param {Step} done is given what was read */
export function filePicker(label, work, megabytes, done) {
  const onchange = (/** @type {Blob | undefined} */ file) =>
    file !== undefined && to(withEffect, { work, args: [file, megabytes], done });
  return h("label", { class: "chip" }, h("input", { type: "file", onchange }), label);
}
