// Keeps the static app and its data on the device.

/** @param {ServiceWorkerRegistration} registration */
function announceUpdate(registration) {
  if (registration.waiting && navigator.serviceWorker.controller) document.body.setAttribute("data-update", "");
}

export function keepOffline() {
  // Browsers grant this more readily, or ask the person, once the page has been used.
  addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
  // Without HTTPS there is none, and the app works only while the host can be reached.
  navigator.serviceWorker?.register("sw.js").then(
    (registration) => {
      announceUpdate(registration);
      const watch = () => registration.installing?.addEventListener("statechange", () => announceUpdate(registration));
      registration.addEventListener("updatefound", watch);
      watch();
    },
    // The next visit tries again.
    () => {},
  );
}
