import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "./chromium.js";
import { until } from "./demo.js";
import { startForge } from "./forge.js";

const NAME = "<img src=x onerror=alert(1)>'); DROP TABLE ledger;--\r\n<h1>root</h1>\u202e";
const NAME_AS_SHOWN = String.raw`<img src=x onerror=alert(1)>'); DROP TABLE ledger;--\r\n<h1>root</h1>\u202e`;

test("an operator in Chromium", async (t) => {
  const [browser, game] = await Promise.all([launchChromium(), startForge(t)]);
  t.after(() => browser.close());
  const token = game.url.hash.slice("#token=".length);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  const requests = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));

  const open = (view) => page.locator("nav").getByRole("link", { name: view }).click();
  const card = (name) => page.getByRole("region", { name, exact: true });
  const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
  const shows = async (place, text) => {
    await place.filter({ hasText: text }).first().waitFor();
    assert.equal(await page.locator("main img, main h1 h1, section h1").count(), 0);
  };
  /** Sends an action from its form in the playground, and gives the text of its answer. */
  const send = async (type, fields = {}) => {
    const form = page.getByRole("form", { name: type });
    for (const [name, value] of Object.entries(fields)) {
      await form.getByLabel(name, { exact: true }).fill(value);
    }
    const answers = card("Heard")
      .getByRole("listitem")
      .filter({ hasText: new RegExp(`^[A-Z_]+${type}`) });
    const before = await answers.count();
    await press(form, "Send");
    await answers.nth(before).waitFor();
    return answers.first().textContent();
  };
  let item;

  await t.test("is asked for a token, and gets in by the printed address", async () => {
    await page.goto(new URL("/console", game.url).href);
    await page.getByLabel("The operator's token").fill("wrong");
    await press(page, "Open");
    await shows(page.getByRole("alert"), "Open the address that the server printed");
    assert.match(await until("the refusal is logged", () => errors.pop()), /401/);

    await page.goto(game.url.href);
    await shows(card("Load"), /Node 1.*Node 2/);
    assert.ok(!page.url().includes(token));
    assert.equal(readFileSync(join(game.folder, ".seamline/console-token"), "utf8").trim(), token);
    await card("Cells").getByRole("img").hover();
    await shows(card("Cells"), /Cell \d,\d · node [12]/);
  });

  await t.test("joins the playground, walks, and sends actions from forms and as JSON", async () => {
    await open("Playground");
    await press(page, "Join as a guest");
    await shows(card("World"), "60.0, 40.0");
    await shows(card("State"), "lucky");
    await page.keyboard.down("w");
    await shows(card("World"), /60\.0, [1-3]?\d\./);
    await page.keyboard.up("w");

    await page.getByLabel("metal").selectOption("GOLD");
    assert.match(await send("Craft", { runes: '["<b>fire</b>"]' }), /^APPLIED/);
    await shows(card("Heard"), /eventSword.*GOLD/s);
    await shows(card("Wallet"), "<b>fire</b>");
    item = await card("Wallet").getByRole("link").textContent();

    await press(page.getByRole("form", { name: "Boast" }), "JSON");
    assert.match(await send("Boast", { "Boast as JSON": '{"moto": 1}' }), /^INVALID/);
    await send("Boast", { "Boast as JSON": JSON.stringify({ motto: NAME }) });
    await shows(card("State"), NAME_AS_SHOWN);
    await press(page.getByRole("form", { name: "Gift" }), "JSON");
    await send("Wear", { item });
    await shows(card("Wallet"), "locked");
    assert.match(await send("Gift", { "Gift as JSON": JSON.stringify({ item, to: NAME }) }), /^REJECTED.*is locked/);
    await send("Wear", { item });
    assert.match(await send("Gift", { "Gift as JSON": JSON.stringify({ item, to: NAME }) }), /^APPLIED/);
    await send("Challenge");
    await send("Challenge");
  });

  await t.test("sees a handoff on the map, in the charts and with the player", async () => {
    for (const [x, node] of [
      [5, 1],
      [115, 2],
    ]) {
      await send("Travel", { to: JSON.stringify({ x, y: 40, z: 0 }) });
      await shows(card("World"), `Node ${node}`);
    }
    await open("Charts");
    for (const chart of ["Tick time", "Commit time", "Handoff pause"]) {
      await shows(card(chart), /p50 [\d.]+p99 [\d.]+max [\d.]+/);
    }
    // An hour after the last sample, a chart has no figures left to show.
    await page.route("**/api/timings", async (route) => {
      const timings = await (await route.fetch()).json();
      await route.fulfill({ json: { ...timings, nowMs: timings.nowMs + 3_600_000 } });
    });
    await card("Tick time").getByText("p99").waitFor({ state: "detached" });
    await page.unrouteAll({ behavior: "wait" });
    await open("Map");
    await card("Handoffs").getByRole("link", { name: "player/guest-" }).first().click();
    await shows(card("Recent handoffs"), "1 → 2");
    await shows(card("State"), "lucky: 9223372036854775807");
    await shows(card("Ledger"), `player/${NAME_AS_SHOWN}`);
  });

  await t.test("sees a name of HTML, SQL and line breaks as text, and follows an item to it", async () => {
    await open("Players");
    await page.getByLabel("Name").fill("<img");
    await until("the list is narrowed", async () => (await page.locator("tbody tr").count()) === 1);
    await page.getByRole("link", { name: NAME_AS_SHOWN }).click();
    await shows(card("Wallet"), item);
    assert.equal(await page.locator("main h1").textContent(), NAME_AS_SHOWN);

    await card("Wallet").getByRole("link").click();
    await shows(card("History"), `It is now with player/${NAME_AS_SHOWN}`);
    await shows(card("History"), /Gift.*made.*Craft/s);
  });

  await t.test("retries a dead letter, voids one stuck match and retries another", async () => {
    await open("Stuck");
    await shows(card("Matches"), "threw IllegalStateException");
    await shows(card("Dead letters"), "sink:shop");
    await shows(page.locator("#stuck-count"), /^3$/);
    game.shop.status = 200;
    await press(card("Dead letters"), "Retry");
    await until("the webhook has the event", () => game.shop.accepted.length === 1);
    await shows(card("Dead letters"), "No event has run out of tries");

    await card("Matches").getByRole("link").first().click();
    await press(card("Match"), "Void");
    await page.getByLabel("Reason").fill("<i>No referee</i>");
    await press(page, "Void and refund");
    await shows(card("Match"), "<i>No referee</i>");

    await open("Playground");
    await send("CallReferee");
    await open("Stuck");
    await until("one match is left", async () => (await card("Matches").getByRole("link").count()) === 1);
    await press(card("Matches"), "Retry");
    await shows(card("Matches"), "No match is in review");
    await open("Playground");
    await shows(card("Wallet"), "cup1");
    await press(page, "Leave");
  });

  await t.test("sees why a timer failed, and discards it", async () => {
    const { client } = await game.join("apprentice");
    await client.act("Temper", {});
    client.close();
    await open("Stuck");
    await shows(card("Failed timers"), /Temper #1.*<img src=x> The fire is out/s);
    await shows(card("Recent failures"), /timer Temper.*The fire is out/s);
    await press(card("Failed timers"), "Retry");
    assert.match(await until("the refusal is logged", () => errors.pop()), /422/);
    await press(card("Failed timers"), "Discard");
    await press(page, "Discard for good");
    await shows(card("Failed timers"), "No timer has failed");
  });

  await t.test("sees a handler that is set aside with its stack, and releases it", async () => {
    const { client, player } = await game.join("jammer");
    const craftIs = (outcome) => async () =>
      (await client.act("Craft", { metal: "IRON", runes: [] })).outcome === outcome;
    await client.act("Jam", {});
    await until("the action fails", craftIs("FAILED"));
    const handlers = card("Handlers set aside");
    await shows(handlers, new RegExp(`${player}action Craft.*did not return.*for this entity`, "s"));
    await shows(page.locator("#stuck-count"), /^1$/);
    await handlers.getByText("See its stack").click();
    await handlers.getByText("at Forge.<img src=x>(Forge.java:1)").waitFor();

    await handlers.getByRole("link").click();
    await card("Wallet").waitFor();
    await shows(handlers, "action Craft");
    await press(handlers, "Release");
    await press(page, "Let it run");
    await handlers.waitFor({ state: "detached" });
    await until("the action applies", craftIs("APPLIED"));
    client.close();
    await open("Stuck");
    await shows(handlers, "No handler is set aside");
  });

  await t.test("turns the pages of a ledger", async () => {
    const { client, player } = await game.join("smith");
    await Promise.all(Array.from({ length: 26 }, () => client.act("Craft", { metal: "IRON", runes: [] })));
    client.close();
    await page.goto(new URL(`#/entity/${encodeURIComponent(player)}`, game.url).href);
    const hasRows = (rows) =>
      until(`the ledger has ${rows} rows`, async () => (await card("Ledger").locator("tbody tr").count()) === rows);
    await hasRows(25);
    await press(page, "Older");
    await hasRows(1);
    await press(page, "Newer");
    await hasRows(25);
  });

  await t.test("sends a command from a player's page, which disconnects the player", async () => {
    const { client, player } = await game.join("rogue");
    const closed = new Promise((resolve) => client.on("closed", resolve));
    await page.goto(new URL(`#/entity/${encodeURIComponent(player)}`, game.url).href);
    await shows(page.locator("main h1"), player.slice("player/".length));
    const form = card("Commands").getByRole("form", { name: "Expel" });
    const expel = async (reason) => {
      await form.getByLabel("reason", { exact: true }).fill(reason);
      await press(form, "Send");
      await press(page.getByRole("dialog"), "Send");
    };
    await form.getByLabel("lucky", { exact: true }).fill("9007199254740993");

    await expel("");
    await shows(card("Commands").getByRole("status"), "refusedGive a reason.");
    assert.match(await until("the refusal is logged", () => errors.pop()), /422/);
    await expel("<img src=x> Out.");

    await shows(card("Commands").getByRole("status"), /done.*9007199254740993/s);
    const { code, reason } = await closed;
    assert.deepEqual([code, reason], ["KICKED", "<img src=x> Out."]);
  });

  await t.test("shows a guest of the playground why it was disconnected, as text", async () => {
    await open("Playground");
    await press(page, "Join as a guest");
    await page.getByRole("link", { name: /^player\// }).click();
    const form = card("Commands").getByRole("form", { name: "Expel" });
    await form.getByLabel("reason", { exact: true }).fill("<img src=x> No guests.");
    await press(form, "Send");
    await press(page.getByRole("dialog"), "Send");
    await shows(card("Commands").getByRole("status"), /done/);

    await open("Playground");
    await shows(card("Heard"), "KICKED, <img src=x> No guests.");
    await shows(card("State"), "Nobody is playing.");
  });

  await t.test("runs the audit, after a reload", async () => {
    await open("Audit");
    await page.reload();
    await press(page, "Run the audit");
    await shows(card("Result"), "No violations");
  });

  await t.test("is out of reach of another site, even with the token", async () => {
    const site = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<body>"));
    await once(site.listen(0, "127.0.0.1"), "listening");
    t.after(() => site.close());
    const other = await browser.newPage();
    await other.goto(`http://127.0.0.1:${site.address().port}/`);

    const outcome = await other.evaluate(
      async ([url, secret]) => {
        const frame = Object.assign(document.createElement("iframe"), { src: url });
        await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
        const call = fetch(new URL("api/playground", url), { headers: { authorization: `Bearer ${secret}` } });
        return call.then(
          () => "answered",
          () => "refused",
        );
      },
      [game.url.href, token],
    );
    assert.equal(outcome, "refused");
    assert.ok(!other.frames()[1].url().includes("/console"));
    await other.close();
  });

  await t.test("drains the server, but only once that is confirmed", async () => {
    const drain = page.getByRole("button", { name: `Drain ${game.url.host}` });
    await open("Nodes");
    await drain.click();
    await shows(page.getByRole("dialog"), "No other server is ready");
    await press(page, "Cancel");
    await drain.click();
    assert.ok(!requests.some((url) => url.endsWith("/drain")));
    assert.deepEqual(errors, []);
    await press(page, "Drain and stop");

    assert.deepEqual(await game.ended, [0, null]);
    await shows(page.locator("#outage"), "The server does not answer");
    assert.ok(!game.log().includes(token));
    assert.ok(!requests.some((url) => url.split("#")[0].includes(token)));
  });
});
