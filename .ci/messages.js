// Fails on a message of the catalogue that nothing uses, and on one that asks for a value which is not given. Every
// other language has to have the same messages, with the same values, and in each of its own plural forms.
// A message that a page lacks is the type checker's to find.

import { readdirSync, readFileSync } from "node:fs";

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
/** Each language has its own nouns, and forms of them. */
const isGrammar = (/** @type {string} */ key) => /^(nouns|form)\./.test(key);
const messages = Object.entries(JSON.parse(read("crates/words/locales/en.json"))).filter(([key]) => !isGrammar(key));
const within = (/** @type {string} */ folder) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);
const sourceIn = (/** @type {string[]} */ ...folders) =>
  folders
    .flatMap(within)
    .filter((file) => /\.(js|html|rs)$/.test(file))
    .map(read)
    .join("\n");
const SPEAKERS = ["answers", "clue", "json", "mastermind", "play", "words"];
/** The libraries' phrases. Their keys with holes are written as the pages write them. */
const phrases = sourceIn(...SPEAKERS.map((name) => `crates/${name}/src`)).replace(
  /"([a-z]+\.[\w.]*\{[\w.{}]*)"/g,
  (_, key) => `\`${key.replace(/\{/g, "$$$&")}\``,
);
const code = sourceIn("web", "site") + phrases;
const types = read("web/js/service.d.ts");

/** The groups whose messages are named after the variants of a Rust enum, with its fields as their values. */
const ENUMS = { refusal: "Refusal", illegal: "Illegal", flaw: "FlawCause", within: "Within", change: "Change" };
const rust = phrases + sourceIn("crates/service/src");
const inSnakeCase = (/** @type {string} */ name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
/** By key, the names of its values. @type {Map<string, string[]>} */
const variants = new Map();
for (const [group, name] of Object.entries(ENUMS)) {
  const body = rust.match(new RegExp(`pub enum ${name} \\{([^]*?)\n\\}`))?.[1] ?? "";
  for (const [, variant, fields = ""] of body.matchAll(/^ {4}([A-Z]\w*)(?: \{([^}]*))?/gm))
    variants.set(`${group}.${inSnakeCase(variant)}`, ["cause", ...(fields.match(/\w+(?=:)/g) ?? [])]);
}
// That one holds a phrase of its own.
variants.delete("refusal.rule");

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
const groupOf = (/** @type {string} */ key) => key.replace(/(?<=\..+)\.\w+$/, "");
const isUsed = (/** @type {string} */ key) =>
  key.startsWith("card.") ||
  (key.startsWith("digits.") && code.includes(`${key.slice("digits".length)}"`)) ||
  variants.has(key) ||
  code.includes(`"${key}"`) ||
  // A library names a group, and adds whom or what it is about.
  phrases.includes(`"${groupOf(key)}"`) ||
  patterns.some((pattern) => key.match(pattern)?.slice(1).every(isKnown));

/** @param {string} key @param {string} text */
function unsentValues(key, text) {
  const wanted = [...text.matchAll(/\{\{(\w+)/g)].map(([, name]) => name);
  const line = key.startsWith("refusal.") && rust.match(new RegExp(`"${key}"[^]*?(,\n|\n\\})`))?.[0];
  const given = variants.get(key) ?? (line ? [...(line.match(/\w+(?=",)/g) ?? []), "cause"] : wanted);
  return wanted.filter((name) => !given.includes(name));
}

const faults = messages.flatMap(([entry, text]) => {
  const key = entry.replace(/_(one|other)$/, "");
  return [
    ...(isUsed(key) ? [] : [`${entry} is not used.`]),
    ...unsentValues(key, text).map((name) => `${entry} asks for ${name}, which is not given.`),
  ];
});
const keys = messages.map(([entry]) => entry.replace(/_(one|other)$/, ""));
const named = [...phrases.matchAll(/"([a-z]+\.[a-z_.]+)"/g)].map(([, key]) => key);
for (const key of [...named.filter((key) => !/\.(css|json|txt)$/.test(key)), ...variants.keys()])
  if (!keys.includes(key) && !keys.map(groupOf).includes(key)) faults.push(`${key} is missing.`);

const valuesIn = (/** @type {string} */ text) => [...text.matchAll(/\{\{(\w+)((?:, \w+)*)/g)];
const FORMATS = ["number", "list", "or", "nor", "sentences", "scene"];
for (const file of readdirSync("crates/words/locales")) {
  /** @type {Record<string, string>} */
  const other = JSON.parse(read(`crates/words/locales/${file}`));
  const forms = new Intl.PluralRules(file.replace(".json", "")).resolvedOptions().pluralCategories;
  const isCounted = (/** @type {string} */ key) => messages.some(([known]) => known === key.replace(/_other$/, "_one"));
  const inItsForms = messages.flatMap(([key, english]) => {
    if (key.endsWith("_other") && isCounted(key)) return forms.map((form) => [key.replace(/other$/, form), english]);
    return key.endsWith("_one") ? [] : [[key, english]];
  });
  for (const [key, english] of inItsForms) {
    const [known, used] = [english, other[key] ?? ""].map((text) =>
      valuesIn(text)
        .map(([, name]) => name)
        .filter((name) => name !== "count"),
    );
    if (!other[key]) faults.push(`${file} lacks ${key}.`);
    else if (`${[...new Set(known)].sort()}` !== `${[...new Set(used)].sort()}`)
      faults.push(`In ${file}, ${key} has other values than in English.`);
    for (const form of valuesIn(other[key] ?? "").flatMap(([, , formats]) => formats.toLowerCase().match(/\w+/g) ?? []))
      if (!FORMATS.includes(form) && !Object.keys(other).some((name) => name.startsWith(`form.${form}.`)))
        faults.push(`In ${file}, ${key} asks for the form ${form}, which no noun has.`);
  }
  const nouns = Object.entries(other).flatMap(([key, names]) => (key.startsWith("nouns.") ? names.split(", ") : []));
  for (const [key, name] of Object.entries(other))
    if (key.startsWith("card.") && !nouns.includes(name)) faults.push(`In ${file}, no list of nouns has ${name}.`);
  if (new Set(other.color_letters?.replace("H", "")).size !== 10)
    faults.push(`In ${file}, color_letters needs ten different letters, and no H.`);
  for (const [key, name] of Object.entries(other))
    if (
      /^color\.(?!black|brown|grey|pink)/.test(key) &&
      [...name.toUpperCase()].every((letter) => other.color_letters.includes(letter))
    )
      faults.push(`In ${file}, color_letters spell ${name}, which would be typed as several pegs.`);
}
for (const fault of faults) console.error(`crates/words/locales: ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
