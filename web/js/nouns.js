// Cards and names with their articles, as in "im Salon" or "d’Anne". Printed sheets get theirs from `crates/words`.

/** Nouns of one `group`, such as a gender, have the same forms. @typedef {{kind: string, group: string}} Noun */

/** An H is silent in the languages that elide. */
const VOWEL = /^[haeiouàâäéèêëîïôöùûü]/i;

/** @param {Record<string, string>} messages a catalogue */
export function grammarOf(messages) {
  /** @type {Map<string, Noun>} */
  const nouns = new Map();
  for (const [key, names] of Object.entries(messages)) {
    const [section, kind, group] = key.split(".");
    if (section === "nouns") for (const name of names.split(", ")) nouns.set(name.toLowerCase(), { kind, group });
  }

  /** A person who is called Hall is no room. @param {string} name @param {"card" | "animal" | "person"} role */
  function nounOf(name, role) {
    const noun = nouns.get(name.toLowerCase());
    return role === (noun?.kind === "animal" ? "animal" : "card") ? noun : undefined;
  }

  /** A name in a form such as `the`. With `The`, its article begins with a capital.
   * @param {string} name @param {"card" | "animal" | "person"} role @param {string} form */
  function inForm(name, role, form) {
    const lowered = form.toLowerCase();
    const groups = [nounOf(name, role)?.group, VOWEL.test(name) && "vowel", "other"];
    const pattern = groups.map((group) => messages[`form.${lowered}.${group}`]).find(Boolean) ?? "{{name}}";
    const [before, after] = pattern.split("{{name}}");
    return (form === lowered ? before : before.replace(/^./, (initial) => initial.toUpperCase())) + name + after;
  }

  return { inForm, kindOf: (/** @type {string} */ card) => nounOf(card, "card")?.kind };
}
