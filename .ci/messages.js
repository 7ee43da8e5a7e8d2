// Fails on a message of the catalogue that no page uses, and on one that asks for a value which the service does
// not send. Every other language has to have the same messages, with no value that English lacks. A missing message is the type checker's to find.

import { readdirSync, readFileSync } from "node:fs";

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
const messages = Object.entries(JSON.parse(read("web/locales/en.json")));
const within = (/** @type {string} */ folder) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);
const sourceIn = (/** @type {string[]} */ ...folders) =>
  folders
    .flatMap(within)
    .filter((file) => /\.(js|html|rs)$/.test(file))
    .map(read)
    .join("\n");
/** The service's phrases. Their keys with holes are written as the pages write them. */
const phrases = sourceIn("crates/answers/src").replace(
  /"([a-z]+\.[\w.]*\{[\w.{}]*)"/g,
  (_, key) => `\`${key.replace(/\{/g, "$$$&")}\``,
);
const code = sourceIn("web", "site") + phrases;
const types = read("web/js/service.d.ts");

/** The groups whose messages are named after the kinds of one of the service's types. */
const TYPES = { refusal: "Refusal", illegal: "Illegal", flaw: "FlawCause", within: "Within", change: "Change" };

/** A key such as `level.${kind}` uses each message that fills its holes with words that the code or the types know. */
const patterns = [...code.matchAll(/`([a-z_]+\.[\w.]*\$\{[^`]*)`/g)].map(
  ([, key]) =>
    new RegExp(
      `^${key
        .replace(/\$\{.*?\}/g, "#")
        .replace(/[^\w#]/g, "\\$&")
        .replaceAll("#", "([^.]+)")}$`,
    ),
);
const isKnown = (/** @type {string} */ word) => new RegExp(`["\\s]${word}[":]`).test(code + types);
const isUsed = (/** @type {string} */ key) =>
  key.startsWith("card.") ||
  code.includes(`"${key}"`) ||
  patterns.some((pattern) => key.match(pattern)?.slice(1).every(isKnown));

/** @param {string} key @param {string} text */
function unsentValues(key, text) {
  const [group, kind] = key.split(".");
  const type = Object.entries(TYPES).find(([name]) => name === group)?.[1];
  if (!type) return [];
  const fields = types.match(new RegExp(`type ${type} = [^;]*?"kind": "${kind}"([^}]*)`))?.[1] ?? "";
  const wanted = [...text.matchAll(/\{\{(\w+)/g)].map(([, name]) => name);
  return wanted.filter((name) => !fields.includes(` ${name}:`) && !(group === "within" && name === "cause"));
}

const faults = messages.flatMap(([entry, text]) => {
  const key = entry.replace(/_(one|other)$/, "");
  return [
    ...(isUsed(key) ? [] : [`${entry} is not used.`]),
    ...unsentValues(key, text).map((name) => `${entry} asks for ${name}, which the service does not send.`),
  ];
});
const keys = messages.map(([entry]) => entry.replace(/_(one|other)$/, ""));
for (const [, key] of phrases.matchAll(/"([a-z]+\.[a-z_.]+)"/g))
  if (!keys.includes(key)) faults.push(`${key} is missing.`);

const valuesIn = (/** @type {string} */ text) => [...text.matchAll(/\{\{(\w+)(?:, (\w+))?/g)];
for (const file of readdirSync("web/locales")) {
  /** @type {Record<string, string>} */
  const other = JSON.parse(read(`web/locales/${file}`));
  for (const [key, english] of messages) {
    const [known, used] = [english, other[key] ?? ""].map((text) =>
      valuesIn(text)
        .map(([, name]) => name)
        .filter((name) => name !== "count"),
    );
    if (!other[key]) faults.push(`${file} lacks ${key}.`);
    else if (`${[...new Set(known)].sort()}` !== `${[...new Set(used)].sort()}`)
      faults.push(`In ${file}, ${key} has other values than in English.`);
    for (const [, , form] of valuesIn(other[key] ?? ""))
      if (form && !["number", "list"].includes(form) && !Object.keys(other).some((name) => name.startsWith(`${form}.`)))
        faults.push(`In ${file}, ${key} asks for the form ${form}, which no card has.`);
  }
  if (new Set(other.color_letters?.replace("H", "")).size !== 10)
    faults.push(`In ${file}, color_letters needs ten different letters, and no H.`);
  for (const [key, name] of Object.entries(other))
    if (
      /^color\.(?!black|brown|grey|pink)/.test(key) &&
      [...name.toUpperCase()].every((letter) => other.color_letters.includes(letter))
    )
      faults.push(`In ${file}, color_letters spell ${name}, which would be typed as several pegs.`);
}
for (const fault of faults) console.error(`web/locales: ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
