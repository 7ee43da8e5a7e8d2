// Handing a page to another device, as a link or a QR code.

import { ask, insist } from "./ask.js";
import { button, field, fill, h, line, soft, svg } from "./dom.js";
import { t } from "./words.js";

/** The light border that a camera needs, in squares. */
const QUIET_ZONE = 4;

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") },
    svg("path", { d: squares.join("") }),
  );
}

/** A text to pass on, with buttons that do so. @param {string} label @param {string} text @param {string} link */
export function copyable(label, text, link = text) {
  const input = h("input", { readonly: true, value: text });
  input.addEventListener("focus", () => input.select());
  const done = h("span", { role: "status", class: "soft" });
  async function copy() {
    input.select();
    // A page that is served over a home network has no clipboard object.
    const isCopied = await (navigator.clipboard?.writeText(text).then(() => true) ?? document.execCommand("copy"));
    fill(done, isCopied && t("share.copied"));
  }
  // It also rejects when the person closes the system's dialog.
  const send = () => navigator.share({ url: link }).catch(() => {});
  return h(
    "div",
    { class: "copyable" },
    field(label, input),
    line(button(t("share.copy"), copy), "share" in navigator && button(t("share.send"), send), done),
  );
}

/** @param {string} page its address from the `#` on */
export const linkTo = (page) => location.origin + location.pathname + page;

/** @param {string} label @param {string} page its address from the `#` on @param {AbortSignal} left */
export function share(label, page, left) {
  const element = h("div");
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  insist(() => ask("invite", page), left).then((invitation) => {
    const [link, ...others] = invitation?.links ?? [linkTo(page)];
    fill(
      element,
      invitation?.code.length ? qrCode(invitation.code) : null,
      copyable(label, link),
      invitation ? soft(t("share.same_network")) : isLocal && soft(t("share.local_only")),
      others.map((other) => copyable(t("share.other_address"), other)),
    );
  });
  return element;
}
