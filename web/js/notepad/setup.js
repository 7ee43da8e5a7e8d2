// Starting a notepad: the cards, the players and one's own hand.

import { ask, attempt, Refusal } from "../ask.js";
import { button, card, chips, field, fill, form, h, line, select, values } from "../dom.js";

/** @type {Record<string, string>} */
const EDITIONS = {
  Classic: "classic-us",
  "Classic, UK names": "classic-uk",
  "With Dr. Orchid": "orchid",
  "2023, with Chef White": "2023",
  "Master Detective": "master-detective",
};
const [CUSTOM, ONLOOKER] = ["My own cards", "nobody: I am watching"];
const LEFTOVERS = ["are dealt too", "lie face up", "lie face down"];

const list = (/** @type {string} */ text) =>
  text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);

/** @param {(text: string, allShow: boolean) => unknown} start */
export async function setupForm(start) {
  const editions = await ask("notepad_editions", null);
  const edition = select([...Object.keys(EDITIONS), CUSTOM], "", { onchange: draw });
  const asText = Object.entries(editions["classic-us"]).map(([name, cards]) => `${name}: ${cards.join(", ")}`);
  const custom = h("textarea", { rows: 7, cols: 70, oninput: draw }, asText.join("\n"));
  const names = h("input", {
    required: true,
    size: 40,
    placeholder: "Ann, Bo, Cy",
    autocomplete: "off",
    oninput: draw,
  });
  const leftovers = select(LEFTOVERS, "", { onchange: draw });
  const [customArea, rest] = [h("div"), h("div")];
  const deck = () =>
    editions[EDITIONS[edition.value]] ??
    Object.fromEntries(
      custom.value
        .split("\n")
        .filter((text) => text.trim())
        .map((text) => [text.split(":")[0].trim(), list(text.slice(text.indexOf(":") + 1))]),
    );
  /** The usual hands for what the form now says, or nothing if it has too few or too many players. */
  async function usualHands() {
    const dealing = {
      categories: deck(),
      players: list(names.value).length,
      deals_leftovers: leftovers.selectedIndex === 0,
    };
    const hands = await attempt("notepad_hands", dealing);
    return hands instanceof Refusal ? null : hands;
  }

  let setAside = 0;
  let lastShape = "";
  /** Each drawing waits for the one before it, so that the last one shows what was typed last. */
  let drawn = Promise.resolve();
  function draw() {
    if ((edition.value === CUSTOM) !== custom.isConnected)
      fill(customArea, edition.value === CUSTOM && field("One category on each line", custom));
    drawn = drawn.then(drawHands, drawHands);
  }

  async function drawHands() {
    const players = list(names.value);
    const cards = Object.values(deck()).flat();
    const shape = [players.length, cards.length, leftovers.value].join();
    const hands = await usualHands();
    const sizes = shape === lastShape ? values(element, "size") : (hands?.sizes ?? []);
    lastShape = shape;
    setAside = hands?.set_aside ?? 0;
    fill(
      rest,
      hands && [
        line(
          players.map((name, seat) =>
            field(
              `${name}’s cards`,
              h("input", { type: "number", name: "size", min: 0, max: 64, value: sizes[seat], required: true }),
            ),
          ),
        ),
        chips(
          "Which is you?",
          "radio",
          "me",
          [...players, ONLOOKER],
          [values(element, "me").find((me) => me === ONLOOKER || players.includes(me)) ?? players[0]],
        ),
        chips("Your hand", "checkbox", "hand", cards, values(element, "hand")),
        leftovers.selectedIndex === 1 &&
          setAside > 0 &&
          chips(`The ${setAside} face up`, "checkbox", "up", cards, values(element, "up")),
      ],
    );
  }

  async function submit() {
    await drawn;
    const [sizes, [me]] = [values(element, "size").map(Number), values(element, "me")];
    const pile = [undefined, { face_up: values(element, "up") }, { face_down: setAside }][
      setAside > 0 ? leftovers.selectedIndex : 0
    ];
    const own = me === ONLOOKER ? {} : { me, hand: values(element, "hand") };
    const players = list(names.value).map((name, seat) => ({ name, cards: sizes[seat] ?? 0 }));
    start(
      JSON.stringify({ version: 1, categories: deck(), players, leftovers: pile, ...own }),
      edition.value === "Master Detective",
    );
  }

  const element = form(
    submit,
    line(field("Edition", edition), field("Leftover cards", leftovers)),
    customArea,
    line(field("Players in turn order, with commas", names)),
    rest,
    line(button("Start the notepad", () => element.requestSubmit(), { class: "primary" })),
  );
  return card("A new game", element);
}
