// Requests for comparing the static app with the native service.

import { readdirSync, readFileSync } from "node:fs";

const NOTEPADS = "crates/clue/tests/data/notepads";

async function askServer(url, call, body) {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ call, body }),
  };
  return (await (await fetch(`${url}/api/ask`, request)).json()).body;
}

/** Every position of games that follow the hints, at each size. */
export async function hintRequests(url, games, sizes = ["4x6", "5x8", "6x9n", "8x10"]) {
  const requests = [];
  for (const code of sizes.flatMap((size) => Array.from({ length: games }, (_, game) => `${size}-${game}`))) {
    const played = { code, guesses: [], gave_up: false };
    for (;;) {
      const state = await askServer(url, "mastermind_game", played);
      if (state.status !== "playing") break;
      requests.push({ call: "mastermind_hint", body: state });
      played.guesses.push((await askServer(url, "mastermind_hint", state)).guess);
    }
  }
  return requests;
}

export function notepadRequests(url) {
  const files = readdirSync(NOTEPADS).filter((name) => name.endsWith(".json"));
  const request = async (name) => ({
    call: "notepad_analyse",
    body: await askServer(url, "notepad_import", readFileSync(`${NOTEPADS}/${name}`, "utf8")),
  });
  return Promise.all(files.map(request));
}

/** Sends each request as the page does, and gives its response and its milliseconds. */
export const askInPage = (page, requests) =>
  page.evaluate(async (requests) => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    const answers = [];
    for (const request of requests) {
      const started = performance.now();
      answers.push({ response: await send(request, new AbortController().signal), time: performance.now() - started });
    }
    return answers;
  }, requests);
