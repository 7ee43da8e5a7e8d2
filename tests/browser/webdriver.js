// Debian's own Chromium, Firefox and WebKit, through the WebDriver protocol. Playwright drives only its own
// builds of the last two.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { CHROMIUM, until } from "./support.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const BACKSPACE = "\uE003";
export const ENTER = "\uE007";

const QUIET = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];
// With no graphics card, WebKit's compositor now and then crashes in the software OpenGL driver.
const WITHOUT_OPENGL = [
  "WEBKIT_DISABLE_COMPOSITING_MODE=1",
  "WEBKIT_DISABLE_DMABUF_RENDERER=1",
  "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1",
];
export const ENGINES = {
  Chromium: {
    driver: ["chromedriver"],
    options: {
      "goog:chromeOptions": {
        binary: CHROMIUM,
        args: [...QUIET, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      },
    },
  },
  Firefox: { driver: ["geckodriver"], options: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { driver: ["env", ...WITHOUT_OPENGL, "xvfb-run", "--auto-servernum", "WebKitWebDriver"], options: {} },
};

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function openBrowser({ driver: [command, ...flags], options }) {
  const port = await freePort();
  const driver = spawn(command, [...flags, `--port=${port}`], { stdio: "ignore", detached: true });
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until(command, () => call("GET", "/status"));
  const { sessionId } = await call("POST", "/session", { capabilities: { alwaysMatch: options } }).catch((error) => {
    process.kill(-driver.pid);
    throw error;
  });
  const post = (path, body = {}) => call("POST", `/session/${sessionId}${path}`, body);
  const run = (script, ...args) => post("/execute/sync", { script: `return (${script})(...arguments)`, args });
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
  const text = () => run(() => document.body.innerText);
  const onElement = (xpath, action, body) =>
    until(xpath, async () => {
      const element = await post("/element", { using: "xpath", value: xpath });
      await post(`/element/${element[ELEMENT]}/${action}`, body);
      return true;
    });
  const keyActions = (keys) => [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  return {
    run,
    text,
    go: (url) => post("/url", { url }),
    /** Firefox's driver has only the forced kind, which goes round a service worker. */
    async reload() {
      await run(() => Object.assign(globalThis, { isOld: true }).location.reload());
      await until("a new page", () => run(() => !globalThis.isOld));
    },
    see: (wanted) =>
      until(wanted, async () => (await text()).includes(wanted)).catch(async (error) => {
        throw new Error(`${error.message} The page says: ${await text()}`);
      }),
    press: (label) =>
      onElement(`//button[normalize-space()="${label}" or @aria-label="${label}"][not(@disabled)]`, "click"),
    choose: (option) => onElement(`//option[.="${option}"]`, "click"),
    /** Gives a page's one file picker a file. Not every driver can do that itself. */
    upload: (content) =>
      until("a file picker", () =>
        run((content) => {
          const [input, transfer] = [document.querySelector("input[type=file]"), new DataTransfer()];
          transfer.items.add(new File([content], "file"));
          input.files = transfer.files;
          return input.dispatchEvent(new Event("change"));
        }, content),
      ),
    type: (keys) => post("/actions", { actions: [{ type: "key", id: "keyboard", actions: keyActions(keys) }] }),
    async close() {
      await call("DELETE", `/session/${sessionId}`).finally(() => process.kill(-driver.pid));
    },
  };
}
