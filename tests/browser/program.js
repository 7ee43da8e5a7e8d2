// The real binary.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.DEDUCE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "deduce");

/** The data folder of every `deduce` that these tests start. */
export const DATA = mkdtempSync(join(tmpdir(), "deduce-"));
process.on("exit", () => rmSync(DATA, { recursive: true }));

/** Starts `deduce`. `address()` gives what ends each next line of its stderr. */
export function deduce(command) {
  const child = spawn(BINARY, command.split(" "), {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, XDG_DATA_HOME: DATA },
  });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const ended = new Promise((resolve) => child.on("exit", resolve));
  return {
    address: async () => (await lines.next()).value.split(" ").at(-1),
    ended,
    stop: () => (child.kill() ? ended : null),
    kill: () => (child.kill("SIGKILL") ? ended : null),
  };
}
