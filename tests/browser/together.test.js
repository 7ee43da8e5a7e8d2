// Clue with several people: on their own phones, and passing one round.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { line } from "./hosts.js";
import { accessible, choose, deduce, inView, launch, pages, press, see } from "./support.js";

const { scenario, served } = pages();
const TOKENS = ["Scarlet", "Mustard", "White", "Green"];
const NAMES = ["Ann", "Bo", "<b>Cy</b>", "Di"];

/** Answers one question, if the page has one. Speed Clue allows no suggestion twice, so `number` picks the cards. */
async function answer(page, number) {
  const asked = await page.locator(".prompt h2").elementHandle();
  const title = await asked.textContent();
  if (title === "Suggest") {
    const picks = { suspect: number % 6, weapon: Math.floor(number / 6) % 6, room: Math.floor(number / 5) % 9 };
    for (const [name, pick] of Object.entries(picks))
      await page.getByRole("group", { name }).getByRole("radio").nth(pick).press("Space");
  }
  await page.locator(".prompt button").first().press("Enter");
  await asked.waitForElementState("hidden");
  return title;
}

/** The first of `phones` to be asked something. */
async function awaited(phones) {
  for (let tries = 0; tries < 600; tries++) {
    for (const phone of phones) if (await phone.locator(".prompt h2").count()) return phone;
    await phones[0].waitForTimeout(30);
  }
  assert.fail("nobody is asked");
}

/** Every string in `value` that names one of `cards`, with the keys that lead to it. */
function mentions(value, cards, path = "") {
  if (typeof value === "string") return cards.filter((card) => value.includes(card)).map((card) => ({ path, card }));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    mentions(inner, cards, Array.isArray(value) ? path : `${path}.${key}`),
  );
}

/** Whatever names a card must be public, this seat's own, or shown to or by it. `seat` is -1 for an onlooker. */
function assertNoLeak(responses, seat, { hands, solution }) {
  const cards = [...hands.flat(), ...solution];
  const isPublic =
    /^\.(setup\.(floor|notepad\.categories)|suggestion|asked\.question\.suggestion|frames\.(entry|happening)\.cards)/;
  const tableNews = responses.filter(({ call }) => call === "clue_table");
  assert.ok(tableNews.length > 5);
  for (const { call, body } of responses) {
    // The log is asked for once the game is over, a notepad is worked out from what the page sent,
    // and the editions are a fixed list.
    if (["clue_log", "notepad_analyse", "notepad_editions"].includes(call)) continue;
    assert.doesNotMatch(JSON.stringify(body), /"(key|seed|hands)"/);
    for (const { path, card } of mentions(body, cards)) {
      const isOwn = /^\.(setup\.notepad\.hand|asked\.question\.held)$/.test(path) && hands[seat]?.includes(card);
      const isCheckedBelow = [".frames.happening.shown", ".frames.entry.shown", ".ending.solution"].includes(path);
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

test("four phones finish a game through a killed server and a dropped connection, and no card leaks", async (context) => {
  let server = deduce("web --port 0 --no-open --seed 1 --lan");
  const hostUrl = new URL(await server.address());
  const flaky = await line(Number(hostUrl.port));
  const browser = await launch();
  context.after(() => Promise.all([browser.close(), server.stop(), flaky.stop()]));
  const responses = new Map();
  async function phone() {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(30_000);
    responses.set(page, []);
    page.on("response", async (response) => {
      const body = response.url().endsWith("/ask") && (await response.json().catch(() => null));
      if (body) responses.get(page).push(body);
    });
    return page;
  }
  const phones = [await phone(), await phone(), await phone(), await phone()];
  const [ann, bo, , di] = phones;

  await ann.goto(`${hostUrl}#/clue`);
  await ann.getByLabel("Game").selectOption("Speed Clue");
  for (const token of TOKENS.slice(1)) await ann.getByLabel(token).last().selectOption("a guest");
  await ann.getByLabel("Your name").fill("Ann");
  await press(ann, "Start");
  await inView(ann.getByRole("img", { name: "QR code" }));
  await accessible(ann);
  const link = new URL(await ann.getByLabel("open this link").inputValue());
  assert.doesNotMatch(link.hostname, /^127\.|localhost/);
  for (const seat of [3, 1, 2]) {
    // Bo's connection runs through the line that will fail.
    await phones[seat].goto(seat === 1 ? new URL(link.search + link.hash, flaky.url).href : link.href);
    await phones[seat].getByLabel("Your name").fill(NAMES[seat]);
    await choose(phones[seat], "Your token", TOKENS[seat]);
    await accessible(phones[seat]);
    await press(phones[seat], "Take this chair");
    await see(ann, `${TOKENS[seat]}: ${NAMES[seat]}`);
  }
  await press(ann, "Deal");
  for (const page of phones) await page.getByLabel("Speed").selectOption("instant");
  for (const name of ["Notepad", "Clue"]) await di.getByRole("link", { name, exact: true }).click();
  await see(di, "Waiting for Ann");
  const onlooker = await phone();
  await onlooker.goto(link.href);
  await see(onlooker, "Waiting for Ann");

  let number = 0;
  async function play(answers, among = phones) {
    for (let left = answers; left > 0; left--) await answer(await awaited(among), number++);
  }
  await play(7);
  const before = await (await awaited(phones)).locator(".prompt").textContent();
  await server.kill();
  await see(di, "Deduce is not answering");
  server = deduce(`web --port ${hostUrl.port} --no-open --seed 1 --lan`);
  await server.address();
  await di.reload();
  for (const page of phones) await page.locator("#away").waitFor({ state: "hidden" });
  assert.equal(await (await awaited(phones)).locator(".prompt").textContent(), before);
  await play(5);

  // The deal is random, and a bot that got to suggest could win early. So it takes over after Bo's suggestion was
  // refuted, for fewer answers than the three other turns take.
  const endsRefutedTurn = async () =>
    (await bo.locator(".prompt h2").textContent()) === "End of your turn" &&
    (await bo.locator(".solved-notice", { hasText: "showed you" }).count()) > 0;
  while ((await awaited(phones)) !== bo || !(await endsRefutedTurn())) await play(1);
  flaky.set("drop");
  await see(di, "Bo is away");
  await ann.locator(".banner").getByRole("button", { name: "Let a bot play for Bo" }).click();
  await play(
    5,
    phones.filter((page) => page !== bo),
  );
  flaky.set("up");
  await press(bo, "Take the chair back");
  await see(bo, "Bo");
  await bo.getByText("A bot is playing").waitFor({ state: "hidden" });

  // Each accuses with a card of their own, until one is left.
  for (;;) {
    const page = await awaited(phones);
    const title = await page.locator(".prompt h2").textContent();
    if (/ wins?!?$/.test(title)) break;
    if (title !== "End of your turn") {
      await play(1);
      continue;
    }
    await press(page, "Accuse…");
    const own = await page.locator(".hand span").first().textContent();
    for (const name of ["Miss Scarlet", "Rope", "Hall", own]) await page.getByRole("radio", { name }).check();
    await press(page, "Accuse");
    await press(page, "Yes, accuse");
    await see(page, "Your accusation was wrong");
  }
  for (const page of [...phones, onlooker]) await see(page, "It was ");
  const [download] = await Promise.all([di.waitForEvent("download"), press(di, "Save as a log")]);
  const deal = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(deal.players, NAMES);
  for (const page of [...phones, onlooker]) assertNoLeak(responses.get(page), phones.indexOf(page), deal);

  await press(bo, "Replay");
  await bo.getByRole("button", { name: "Restart" }).waitFor();
  await press(ann, "Play again");
  await bo.goBack();
  for (const page of [bo, di, onlooker]) await see(page, "Waiting for Ann");
});

scenario("one device is passed round, and holds no cards between players", async (page) => {
  await page.goto(`${served.url}/#/clue`);
  await page.getByLabel("Game").selectOption("Speed Clue");
  await page.getByLabel("Players").selectOption("3");
  await page.getByLabel("Mustard").last().selectOption("a person here");
  await page.getByLabel("White").last().selectOption("random");
  await page.getByLabel("Your name").fill("Ann");
  await page.getByLabel("Who plays Mustard?").fill("ann");
  await press(page, "Start");
  await see(page, "called ann already");
  await page.getByLabel("Who plays Mustard?").fill("Bo");
  await press(page, "Start");
  await page.getByLabel("Speed").selectOption("instant");
  const hands = {};
  for (let number = 0; number < 10; number++) {
    const cover = page.getByRole("button", { name: /^I am / });
    await cover.or(page.locator(".prompt h2")).waitFor();
    if (number === 4) await page.reload();
    if (number === 4 || (await cover.count())) {
      await inView(cover);
      assert.equal(await page.locator(".hand, .grid, .solved-notice").count(), 0);
      assert.doesNotMatch(await page.locator(".history").textContent(), /showed (?!a card)/);
      const name = await cover.textContent();
      await cover.press("Enter");
      await page.locator(".hand").waitFor();
      const hand = await page.locator(".hand").textContent();
      hands[name] ??= hand;
      assert.equal(hand, hands[name]);
    }
    await answer(page, number);
  }
  assert.equal(new Set(Object.values(hands)).size, 2);

  await press(page, "New game");
  await see(page, "Speed Clue: Ann, Bo, random");
  await accessible(page);
  await press(page, "Go on");
  await see(page, "Pass the device");
  await press(page, "New game");
  await press(page, "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
  await page.getByText("Games under way").waitFor({ state: "hidden" });
});
