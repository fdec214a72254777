import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "./chromium.js";
import { until } from "./demo.js";
import { startForge } from "./forge.js";

const ID = 76561198000000001n;

test("a long in Chromium", async (t) => {
  const [browser, game] = await Promise.all([launchChromium(), startForge(t)]);
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const logged = [];
  page.on("console", (message) => message.type() === "error" && logged.push(message.text()));
  const card = (name) => page.getByRole("region", { name, exact: true });
  const shows = (name, text) => card(name).filter({ hasText: text }).waitFor();
  const load = async () => {
    await page.evaluate(async () => {
      const { SeamlineClient } = await import("/sdk/index.js");
      window.client = new SeamlineClient({ url: location.origin.replace("http", "ws"), token: "ada" });
      window.heard = {};
      for (const name of ["event", "signal"]) {
        client.on(name, ({ data }) => Object.assign(heard, { [name]: data.lucky }));
      }
      await client.ready;
    });
    await page.waitForFunction(() => client.status && client.snapshot);
  };
  const wish = (lucky, odds) => page.evaluate((fields) => client.act("Wish", fields), { lucky, odds });
  await page.goto(game.url.href);
  await load();

  await t.test("goes to the server and comes back exactly", async () => {
    assert.equal(await page.evaluate(() => client.status.state.lucky), 2n ** 63n - 1n);
    assert.deepEqual((await wish(ID, 0.5)).value, { lucky: ID, odds: 0.5 });

    await page.waitForFunction(
      (id) =>
        [client.status.state, client.snapshot.state, client.snapshot.self.view].every(({ lucky }) => lucky === id) &&
        Object.values(client.status.items)[0].data.lucky === id &&
        heard.event === id &&
        heard.signal === id,
      ID,
    );
  });

  await t.test("changes a public component, and no other is shown", async () => {
    await page.waitForFunction(() =>
      [client.status, client.snapshot, client.snapshot.self].every(
        ({ components }) => JSON.stringify(components) === '{"Wishes":{"count":1}}',
      ),
    );
  });

  await t.test("takes no number that may be rounded, though a double does", async () => {
    const rounded = await wish(Number(ID), 0);
    assert.equal(rounded.outcome, "INVALID");
    assert.match(rounded.reason, /lucky/);
    assert.deepEqual((await wish(-ID, 1e17)).value, { lucky: -ID, odds: 1e17 });
  });

  await t.test("outlives a reload in an action that had not left", async () => {
    await page.evaluate((lucky) => {
      WebSocket.prototype.send = () => {};
      client.submit("Wish", { lucky, odds: 0 });
    }, ID + 2n);
    await page.reload();
    await load();
    await page.waitForFunction((id) => client.status.state.lucky === id, ID + 2n);
  });

  await t.test("is named in the browser's console when an input has no place for it", async () => {
    await page.evaluate((lucky) => client.input("Stroll", { dx: 1, dy: 0, lucky }), ID);
    assert.match(await until("the input is reported", () => logged.pop()), /input 1 \(Stroll\).*lucky/);
  });

  await t.test("has a decimal beside it that keeps each digit, in a variant", async () => {
    const quote = (finish) => page.evaluate((fields) => client.act("Quote", fields), { finish });
    const gild = { grams: "76561198000000001.10", by: "player/ada", $type: "Gild" };

    assert.deepEqual((await quote(gild)).value, { finish: gild });
    assert.match((await quote({ ...gild, grams: 1.1 })).reason, /grams.*as text/);
    assert.match((await quote({ ...gild, by: "Duel/1" })).reason, /finish\.by.*kind player/);
  });

  await t.test("is typed into the playground, and shown there and in the console", async () => {
    await page.locator("nav").getByRole("link", { name: "Playground" }).click();
    await page.getByRole("button", { name: "Join as a guest" }).click();
    await shows("State", "9223372036854775807");
    const form = page.getByRole("form", { name: "Wish" });
    const press = (name) => form.getByRole("button", { name, exact: true }).click();

    await form.getByLabel("lucky", { exact: true }).fill("");
    await press("Send");
    await page.locator("#toasts").filter({ hasText: "lucky is empty" }).waitFor();
    await form.getByLabel("lucky", { exact: true }).fill("9223372036854775805");
    await press("Send");
    await shows("State", "9223372036854775805");
    await form.getByLabel("lucky", { exact: true }).fill(`${ID}`);
    await press("JSON");
    await press("Send");
    for (const name of ["State", "Wallet", "Heard"]) {
      await shows(name, `${ID}`);
    }

    await shows("State", /Wishes.*count: 2/s);

    const quote = page.getByRole("form", { name: "Quote" });
    await quote.getByRole("combobox").selectOption("Polish");
    assert.equal(
      await quote.getByLabel("finish as JSON", { exact: true }).inputValue(),
      '{"$type":"Polish","strokes":[0]}',
    );
    await quote.getByRole("button", { name: "Send" }).click();
    await card("Heard")
      .getByRole("listitem")
      .filter({ hasText: /^APPLIEDQuote.*Polish/s })
      .waitFor();

    await page.locator("main header").getByRole("link").click();
    await card("Ledger").waitFor();
    await shows("State", /Secret.*server.*mithril/s);
    await shows("State", `${ID}`);
    await shows("Wallet", `${ID}`);
  });
});
