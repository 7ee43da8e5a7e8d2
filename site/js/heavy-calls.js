// Generated from crates/service. Do not edit: run `npm run types`.

/** The calls that can take seconds. */
export const HEAVY_CALLS = ["notepad_first_certain", "notepad_analyse", "notepad_why", "notepad_mends"];
