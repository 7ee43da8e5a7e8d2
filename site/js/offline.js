// Keeps the static app and its data on the device.

/** Hears that a new version is waiting. */
let announceUpdate = () => {};

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const announce = () => registration.waiting && navigator.serviceWorker.controller && announceUpdate();
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", watch);
  watch();
  announce();
}

/** Says whether it gets there. @param {ServiceWorker | null | undefined} worker */
async function comesIntoUse(worker) {
  while (worker && worker.state !== "activated" && worker.state !== "redundant")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return worker?.state === "activated";
}

/** For when the server no longer understands this version: the next reload then starts the new one. */
export async function updateNow() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update().catch(() => {});
  const worker = registration?.installing ?? registration?.waiting;
  worker?.postMessage("take over");
  await comesIntoUse(worker);
}

/** Fetches whatever the device lacks, and says whether it then has all of the app.
 * @returns {Promise<"ready" | "failed" | "insecure">} */
export async function offlineState() {
  if (!navigator.serviceWorker) return "insecure";
  const registration = await navigator.serviceWorker
    .register("sw.js")
    .catch(() => navigator.serviceWorker.getRegistration());
  if (!registration) return "failed";
  watchForUpdates(registration);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker || !(await comesIntoUse(worker))) return "failed";
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("is all there?", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data: isWhole }) => resolve(isWhole ? "ready" : "failed");
  });
}

/** @param {() => void} announce */
export function keepOffline(announce) {
  announceUpdate = announce;
  // Browsers grant this more readily, or ask the person, once the page has been used.
  addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
  offlineState();
}
