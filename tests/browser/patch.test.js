// `patch` alone, in a real document.

import assert from "node:assert/strict";
import { pages } from "./support.js";

const { scenario, served } = pages();

/** Runs `steps` in the page with an empty `root`, and gives its result. `sent` has the messages so far. */
async function alone(page, steps) {
  await page.goto(served.url);
  const tools = await page.evaluateHandle(async () => {
    const [{ patcher }, { h }] = await Promise.all([import("./js/browser/patch.js"), import("./js/core/nodes.js")]);
    const [root, sent] = [document.body.appendChild(document.createElement("div")), []];
    return { root, sent, h, patcher, patch: patcher(root, (message) => sent.push(message)) };
  });
  return tools.evaluate(steps);
}

scenario("any view patched over any other gives what drawing it again gives", async (page) => {
  const [differences, longest] = await alone(page, ({ root, h, patch, patcher }) => {
    let seed = 1;
    function below(count) {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    }
    const attributes = () =>
      [{}, { key: below(4) }, { key: below(4), title: below(3) }, { hidden: below(2) > 0 }][below(4)];
    const child = (depth) =>
      [null, false, `<b>${below(3)}`, 0][below(depth > 0 ? 12 : 4)] ??
      (depth === 0
        ? null
        : below(4) === 0
          ? children(depth - 1)
          : h(["p", "i", "svg"][below(3)], attributes(), children(depth - 1)));
    const children = (depth) => Array.from({ length: below(6) }, () => child(depth));
    let [differences, longest] = [0, 0];
    for (let round = 0; round < 500; round++) {
      const [view, fresh] = [children(3), document.createElement("div")];
      patch(view);
      patcher(fresh, () => {})(view);
      differences += Number(!root.isEqualNode(fresh) || root.querySelector("b") !== null);
      longest = Math.max(longest, root.querySelectorAll("*").length);
    }
    return [differences, longest];
  });
  assert.deepEqual([differences, longest > 20], [0, true]);
});

scenario("the keyboard, the caret and scrolling stay while all around them changes", async (page) => {
  const kept = await alone(page, ({ root, h, patch }) => {
    const scroller = h("div", { style: "height: 20px; overflow: auto" }, h("div", { style: "height: 200px" }));
    const view = (keys) =>
      keys.map((key) => h("div", { key }, key === "b" && [h("input", { value: "typed" }), scroller]));
    patch(view(["a", "b", "c"]));
    const input = root.querySelector("input");
    input.focus();
    input.setSelectionRange(2, 2);
    input.nextSibling.scrollTop = 50;
    patch(view(["x", "y", "b"]));
    return [document.activeElement.value, document.activeElement.selectionStart, input.nextSibling.scrollTop];
  });
  assert.deepEqual(kept, ["typed", 2, 50]);
});

scenario(
  "a control sends its latest message, holds what the view says, and runs a hook once for each key",
  async (page) => {
    const result = await alone(page, ({ root, sent, h, patch }) => {
      const [runs, step] = [[], () => {}];
      for (const [number, key] of ["a", "a", "b"].entries()) {
        const whenDrawn = { key, run: (element) => runs.push(element.isConnected && key) };
        patch(
          h("button", { onclick: { step, args: [number] }, whenDrawn }),
          h("input", { type: "checkbox", checked: false }),
        );
        if (number < 2) for (const control of root.children) control.click();
      }
      return [sent.map(({ args }) => args[0]), root.lastChild.checked, runs];
    });
    assert.deepEqual(result, [[0, 1], false, ["a", "b"]]);
  },
);
