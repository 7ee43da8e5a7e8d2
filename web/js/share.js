// Handing a page to another device, as a link or a QR code.

import { ask, insist } from "./ask.js";
import { field, fill, h, line, svg } from "./dom.js";

/** The light border that a camera needs, in squares. */
const QUIET_ZONE = 4;

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: squares.join("") }),
  );
}

/** @param {string} label @param {string} link */
function linkField(label, link) {
  const input = h("input", { readonly: true, value: link, size: 40 });
  input.addEventListener("focus", () => input.select());
  return line(field(label, input));
}

/** @param {string} label @param {string} page its address from the `#` on @param {AbortSignal} left */
export function share(label, page, left) {
  const element = h("div");
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  insist(() => ask("invite", page), left).then((invitation) => {
    const [link, ...others] = invitation?.links ?? [location.origin + location.pathname + page];
    const advice = invitation
      ? "The other device has to be on the same network."
      : isLocal && "This address works on this computer only. For phones, use “deduce web --lan”.";
    fill(
      element,
      invitation?.code.length ? qrCode(invitation.code) : null,
      linkField(label, link),
      advice && h("p", { class: "soft" }, advice),
      others.map((other) => linkField("If that does not open, try", other)),
    );
  });
  return element;
}
