// Generated from crates/service. Do not edit: run `npm run types`.

/** The calls that can take seconds. */
export const HEAVY_CALLS = ["puzzles_on_paper", "notepad_first_certain", "notepad_analyse", "notepad_hint", "notepad_why", "notepad_fixes", "notepad_review", "notepad_try"];
