// Handing a page to another device, as a link or a QR code.

import { h } from "../core/nodes.js";
import { onDevice, to, withEffect } from "../core/state.js";
import { t } from "../words.js";
import { button, field, line, soft, whenAnswered } from "./controls.js";

/** @import { State } from "../core/state.js" */

/** The light border that a camera needs, in squares. */
const QUIET_ZONE = 4;

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") },
    h("path", { d: squares.join("") }),
  );
}

/** @param {State} state @param {string} copied */
const noteCopied = (state, copied) => ({ ...state, copied });
/** @param {State} state @param {string} text */
const copy = (state, text) => withEffect(state, { work: "copy", args: [text], done: noteCopied });
/** @param {State} state @param {string} link */
const send = (state, link) => onDevice(state, "share", link);

/** @param {HTMLElement} input */
const selectOnFocus = (input) =>
  input.addEventListener("focus", () => /** @type {HTMLInputElement} */ (input).select());

/** A text to pass on, with buttons that do so. @param {State} state @param {string} label @param {string} text @param {string} link */
export const copyable = ({ copied, device }, label, text, link = text) =>
  h(
    "div",
    { class: "copyable" },
    field(label, h("input", { readonly: true, value: text, whenDrawn: { run: selectOnFocus } })),
    line(
      button(t("share.copy"), to(copy, text)),
      device.canShare && button(t("share.send"), to(send, link)),
      h("span", { role: "status", class: "soft" }, copied === text && t("share.copied")),
    ),
  );

/** @param {State} state @param {string} label @param {string} page its address from the `#` on */
export const share = (state, label, page) =>
  whenAnswered(() => {
    const invitation = state.answers.need("invite", page);
    const [link, ...others] = invitation?.links ?? [state.device.address + page];
    return [
      invitation?.code.length ? qrCode(invitation.code) : null,
      copyable(state, label, link),
      invitation
        ? state.device.server?.reach.kind === "network" && soft(t("share.same_network"))
        : state.device.isLocal && soft(t("share.local_only")),
      others.map((other) => copyable(state, t("share.other_address"), other)),
    ];
  });

/** @param {State} state @param {{title: string, label: string, page: string}} data */
export const sharing = (state, { title, label, page }) => ({ title, body: () => share(state, label, page) });
