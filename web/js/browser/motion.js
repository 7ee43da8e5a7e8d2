// Moves a piece along a way, for those who have not asked for stillness.

/** Asking an element for its animations would lay the page out. @type {WeakMap<Element, Animation>} */
const running = new WeakMap();

/** It ends any earlier movement. @param {Element} piece @param {string[]} transforms @param {number} duration @param {number} delay */
export function glide(piece, transforms, duration, delay) {
  running.get(piece)?.cancel();
  if (transforms.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const steps = transforms.map((transform) => ({ transform }));
  running.set(piece, piece.animate(steps, { duration, delay, fill: "backwards", easing: "ease-in-out" }));
}
