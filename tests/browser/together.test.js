// Clue with several people: on their own phones, and passing one round.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { line } from "./hosts.js";
import { deduce } from "./program.js";
import {
  accessible,
  accuseWrongly,
  button,
  choose,
  fromMenu,
  handOf,
  inView,
  launch,
  openTable,
  pages,
  playClue,
  preset,
  press,
  QUICK_CLUE,
  SMALL_PHONE,
  see,
  text,
  until,
} from "./support.js";

const { scenario, served } = pages();
const TOKENS = ["Scarlet", "Mustard", "White", "Green"];
const NAMES = ["Ann", "Bo", "<b>Cy</b>", "Di"];
const QUESTION = /^(These are|Make a suggestion|End your turn|Your notepad has|Show )| wins?!?$/;
const question = (page) => page.locator(".prompt:not(.sent) h2", { hasText: QUESTION });

/** Answers one question, and never accuses. Speed Clue allows no suggestion twice, so `number` picks the cards. */
async function answer(page, number) {
  const title = await question(page).textContent();
  if (title === "Make a suggestion")
    for (const pick of [number % 6, Math.floor(number / 6) % 6, Math.floor(number / 5) % 9])
      await page.locator(".choices .card").nth(pick).press("Enter");
  const way = page.getByRole("button", { name: /^(End turn|Suggest|Let’s play)$/ }).or(page.locator(".showing .card"));
  await way.first().press("Enter");
  await page.locator(".prompt.sent").waitFor({ state: "detached" });
  return title;
}

/** The first of `phones` to be asked something. */
const awaited = (phones) =>
  until("somebody to be asked", async () => {
    for (const phone of phones) if (await question(phone).count()) return phone;
  });

/** Every string in `value` that names one of `cards`, with the keys that lead to it. */
function mentions(value, cards, path = "") {
  if (typeof value === "string") return cards.filter((card) => value.includes(card)).map((card) => ({ path, card }));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    mentions(inner, cards, Array.isArray(value) ? path : `${path}.${key}`),
  );
}

/** Whatever names a card must be public, this seat's own, or shown to or by it. `seat` is -1 for a spectator. */
function assertNoLeak(responses, seat, { hands, solution }) {
  const cards = [...hands.flat(), ...solution];
  const isPublic =
    /^\.(setup\.(floor|notepad\.categories)|suggestion|asked\.question\.(suggestion|barred)|frames\.(entry|happening)\.cards)/;
  const tableNews = responses.filter(({ call }) => call === "clue_table");
  assert.ok(tableNews.length > 5);
  for (const { call, body } of responses) {
    // The log is asked for once the game is over, a notepad is worked out from what the page sent,
    // and the editions are a fixed list.
    if (["clue_log", "notepad_analyse", "notepad_editions"].includes(call)) continue;
    assert.doesNotMatch(JSON.stringify(body?.ending ? { ...body, ending: null } : body), /"(key|seed|hands)"/);
    // A review is of the notepad that the page has had already.
    const { to_review: reviewed, ...ending } = body?.ending ?? {};
    if (reviewed) assert.deepEqual(reviewed.notepad.hand, hands[seat]);
    for (const { by, refuted_by, shown } of reviewed?.notepad.events ?? [])
      assert.ok(!shown || [by, refuted_by].includes(TOKENS[seat]));
    for (const { path, card } of mentions(reviewed ? { ...body, ending } : body, cards)) {
      const isOwn = /^\.(setup\.notepad\.hand|asked\.question\.held)$/.test(path) && hands[seat]?.includes(card);
      const isCheckedBelow = [
        ".frames.happening.shown",
        ".frames.entry.shown",
        ".ending.solution",
        ".ending.hands",
      ].includes(path);
      assert.ok(isPublic.test(path) || isOwn || isCheckedBelow, `${card} in ${call}${path}`);
    }
    if (body?.ending) assert.equal(body.awaited, null);
    for (const { happening, entry } of body?.frames ?? []) {
      const maySee = seat >= 0 && entry?.refuted_by && [entry.by, entry.refuted_by].includes(TOKENS[seat]);
      if (maySee) continue;
      assert.ok(!entry?.shown && !happening.shown);
    }
  }
}

test("four phones finish a game through a killed server and a flat host's phone, and no card leaks", async (context) => {
  let server = deduce("web --port 0 --no-open --seed 1 --lan");
  const hostUrl = new URL(await server.address());
  const flaky = await line(Number(hostUrl.port));
  const browser = await launch();
  context.after(() => Promise.all([browser.close(), server.stop(), flaky.stop()]));
  const responses = new Map();
  async function phone() {
    const page = await browser.newPage({ viewport: SMALL_PHONE, reducedMotion: "reduce" });
    page.setDefaultTimeout(30_000);
    await preset(page, { table: { ...QUICK_CLUE.table, isAuthor: true } });
    responses.set(page, []);
    page.on("response", async (response) => {
      const body = response.url().endsWith("/ask") && (await response.json().catch(() => null));
      if (body) responses.get(page).push(body);
    });
    return page;
  }
  const phones = [await phone(), await phone(), await phone(), await phone()];
  const [ann, bo, , di] = phones;

  // The host's connection runs through the line that will fail.
  await ann.goto(new URL(hostUrl.search, flaky.url).href);
  await ann.getByRole("link", { name: "Play with friends" }).click();
  await ann.getByLabel("Your name").fill("Ann");
  await choose(ann, "Game", "Speed Clue");
  await accessible(ann);
  await press(ann, "Get a link");
  await inView(ann.getByRole("img", { name: "QR code" }));
  await accessible(ann);
  const link = new URL(await ann.getByLabel("open this link").inputValue());
  assert.doesNotMatch(link.hostname, /^127\.|localhost/);
  assert.ok(!link.href.includes(hostUrl.searchParams.get("token")));
  async function join(page, name) {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
  }
  await di.goto(link.href);
  await di.getByLabel("Your name").waitFor();
  await accessible(di);
  assert.equal(await di.getByRole("navigation").getByRole("link").count(), 0);
  for (const seat of [1, 2, 3]) {
    if (seat !== 3) await phones[seat].goto(link.href);
    await join(phones[seat], NAMES[seat]);
    await see(ann, NAMES[seat]);
  }
  await accessible(di);
  await press(ann, "Deal");
  for (const page of phones) await answer(page, 0);
  const table = di.url();
  await di.goto(table.replace(/#.*/, "#/solver"));
  await see(di, "Your link only opens the game");
  await di.goto(table);
  await press(di, "Let’s play");
  await see(di, "Waiting for Ann");
  assert.deepEqual([await ann.title(), await di.title()], ["● Your turn · Clue · Deduce", "Clue · Deduce"]);
  const spectator = await phone();
  await spectator.goto(link.href);
  await see(spectator, "Waiting for Ann");

  let number = 0;
  async function play(answers, among = phones) {
    for (let left = answers; left > 0; left--) await answer(await awaited(among), number++);
  }
  await play(7);
  const before = phones.indexOf(await awaited(phones));
  await server.kill();
  await see(di, "There’s no connection");
  server = deduce(`web --port ${hostUrl.port} --no-open --seed 1 --lan`);
  await server.address();
  for (const page of phones) await page.locator("#away").waitFor({ state: "hidden" });
  assert.equal(phones.indexOf(await awaited(phones)), before);

  // A bot that got to suggest could win early. So it takes over after Ann's suggestion was refuted, for fewer answers
  // than the three other turns take.
  const endsRefutedTurn = async () => (await ann.locator(".news", { hasText: "showed you" }).count()) > 0;
  while ((await awaited(phones)) !== ann || !(await endsRefutedTurn())) await play(1);
  flaky.set("drop");
  await see(di, "Ann is away");
  await press(di, "Let a bot play for Ann");
  await play(3, phones.slice(1));
  flaky.set("up");
  await press(ann, "Take the seat back");
  await ann.getByText("A bot is playing").waitFor({ state: "hidden" });

  // Each accuses with a card of their own, until one is left.
  for (let accusers = 0; accusers < 3; ) {
    const page = await awaited(phones);
    if ((await button(page, "Accuse…").count()) === 0) await play(1);
    else {
      await accuseWrongly(page);
      await see(page, /Your accusation was wrong|It was /);
      accusers++;
    }
  }
  for (const page of [...phones, spectator]) await see(page, "It was ");
  await fromMenu(di, "Finished games");
  const [download] = await Promise.all([di.waitForEvent("download"), press(di, "Save as a log")]);
  const deal = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(deal.players, NAMES);
  for (const page of [...phones, spectator]) assertNoLeak(responses.get(page), phones.indexOf(page), deal);

  await press(bo, "Replay");
  await button(bo, "Restart").waitFor();
  await press(ann, "Play again");
  await bo.goBack();
  await see(bo, "These are your cards");
  await inView(button(phones[2], "Go to the next game"), text(phones[2], "It was "));
  await press(phones[2], "Go to the next game");
  await see(phones[2], "These are your cards");
});

const TWO_HERE = {
  game: "Speed Clue",
  players: 3,
  chairs: { yellow: "a person here" },
  names: { "Your name": "Ann", "Name of the player with the yellow": "Bo" },
};

for (const showsByItself of [false, true])
  scenario(
    `one device is covered at every end of a turn, and ${showsByItself ? "only then" : "to show a card"}`,
    async (page) => {
      await preset(page, {
        ...QUICK_CLUE,
        lobby: { play: { game: "speed", size: 3, you: "Scarlet", bots: [], asksToShow: !showsByItself } },
      });
      await openTable(page, served.url, TWO_HERE);
      const [hands, titles] = [{}, []];
      const cover = page.getByRole("button", { name: /^I am / });
      for (let number = 0; number < 16; number++) {
        await cover.or(question(page)).waitFor();
        const isPartOver = number === 0 || /^(End your|Your notepad|Show )/.test(titles.at(-1));
        if (isPartOver || (!showsByItself && (await cover.count()) > 0)) {
          await inView(cover);
          assert.equal(await page.locator(".hand [role=img], .sheet, .turning").count(), 0);
          assert.doesNotMatch(await page.locator("main").textContent(), /showed you/);
          const name = await cover.textContent();
          await cover.press("Enter");
          await question(page).waitFor();
          hands[name] ??= await handOf(page);
          assert.deepEqual(await handOf(page), hands[name]);
        }
        titles.push(await answer(page, number));
      }
      assert.notDeepEqual(hands["I am Ann"], hands["I am Bo"]);
      assert.equal(
        titles.some((title) => title.startsWith("Show ")),
        !showsByItself,
      );
    },
  );

scenario("a second tap or key shows nobody's hand, and a shared game is found again and deleted", async (page) => {
  await preset(page, { table: { ...QUICK_CLUE.table, isAuthor: true } });
  await openTable(page, served.url, {
    ...TWO_HERE,
    names: { "Your name": "Ann", "Name of the player with the yellow": "ann" },
  });
  await see(page, "already somebody called ann");
  await page.getByLabel("Name of the player with the yellow").fill("Bo");
  await press(page, "Play");
  await press(page, "I am Ann");
  await playClue(page, (title) => title === "End your turn?");
  const { x, y } = await button(page, "End turn").boundingBox();
  await page.mouse.click(x + 20, y + 20);
  await inView(button(page, "I am Bo"));
  await page.mouse.click(x + 20, y + 20);
  await page.keyboard.press("Enter");
  assert.deepEqual(await handOf(page).then((hand) => hand.filter(Boolean)), []);
  await press(page, "I am Bo");
  await playClue(page, (title) => title === "Make a suggestion");
  await page.reload();
  await inView(button(page, "I am Bo"));
  await page.goto(`${served.url}/#/clue/new`);
  await see(page, "Speed Clue: Ann, Bo and Goose");
  await press(page, "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
  await page.getByText("Games in progress").waitFor({ state: "hidden" });
});
