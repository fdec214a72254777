import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "./chromium.js";
import { API_TOKEN, READ_TOKEN, startDemo, until } from "./demo.js";

// Both are in the plaza, where no monster or pile interferes, with a border between them at x = 40.
const ACROSS = { x: 37, y: 40 };
const TARGET = { x: 45, y: 40 };
// The worst that the arena takes for a name: 16 characters, with Unicode's line break but not a control character.
const MARKUP = "<img src>';--\u2028x";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test("a player in Chromium", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const demo = await startDemo(t);
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 } });
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  const shows = (selector, pattern) =>
    until(`${selector} shows ${pattern}`, async () => pattern.test(await page.textContent(selector)));
  const snapshot = () => page.evaluate(async () => (await import("/main.js")).client.snapshot);
  const clickAt = async (spot, button) => {
    const pixel = await page.evaluate(async (at) => (await import("/main.js")).scene.camera.toScreen(at), spot);
    await page.mouse.click(pixel.x, pixel.y, { button });
  };

  await until("the nodes have shared out the world", async () => {
    const { cells } = (await demo.get("cluster")).store;
    return new Set([cells["1,2"], cells["2,2"], cells["3,2"]].filter(Boolean)).size === 3;
  });
  const target = await demo.join("target");
  assert.match((await target.client.act("Rename", { name: "a\nb" })).reason, /none that is invisible/);
  assert.ok((await target.client.act("Rename", { name: MARKUP })).applied);
  await target.walkTo(TARGET);
  await page.goto(demo.url);
  await shows("#owner", /^Node \d+$/);
  const { id } = (await snapshot()).self;
  const storedWallet = () => JSON.parse(demo.query(`SELECT wallet FROM entity WHERE id = '${id}'`)[0].wallet);

  await t.test("claims the bonus, and walks with the keys", async () => {
    await page.keyboard.press("1");
    await shows("#coins", /^10$/);
    const { y } = (await snapshot()).self;
    await page.keyboard.down("w");
    await until("the fighter has moved", async () => (await snapshot()).self.y < y);
    await page.keyboard.up("w");
  });

  await t.test("crosses a border", async () => {
    const walkTo = (goal) =>
      until("the fighter has arrived", async () => {
        const [drawn, self] = await page.evaluate(async () => {
          const { scene, client } = await import("/main.js");
          return [scene.drawn[0], client.snapshot.self];
        });
        // While the camera moves, a pixel is soon another place.
        const isAtRest = distance(drawn, self) < 0.02;
        if (isAtRest && distance(self, goal) >= 0.3) {
          await clickAt(goal, "right");
        }
        return isAtRest && distance(self, goal) < 0.3;
      });
    await walkTo({ x: 50, y: 40 });
    const before = await until("both have one owner", async () => {
      const seen = await snapshot();
      return seen.node === target.client.snapshot.node && seen;
    });
    await walkTo(ACROSS);
    await until("the owner has changed", async () => (await snapshot()).node !== before.node);
    const after = await snapshot();
    assert.ok(after.epoch > before.epoch);
    await shows("#epoch", new RegExp(`^${after.epoch}$`));
    await shows("#handoffs", new RegExp(`^${before.node} → ${after.node}handoff[\\d,]+ ms pause`));
  });

  await t.test("defeats a target on the other side, with lag, and sees its name as text", async () => {
    await page.fill("#lag", "200");
    for (const hp of [80, 60, 40, 20, 100]) {
      assert.notEqual((await snapshot()).node, target.client.snapshot.node);
      await clickAt(TARGET, "left");
      await until(`the target has ${hp} health`, () => target.client.snapshot.state.hp === hp);
    }
    assert.equal(target.client.snapshot.self.life, 1);
    await shows("#coins", /^15$/);
    await shows("#feed", new RegExp(`You defeated ${MARKUP}`));
    assert.equal(await page.locator("#feed img").count(), 0);
    await page.fill("#lag", "0");
  });

  await t.test("kills its own node, and is taken over", async () => {
    const { node, epoch } = await snapshot();
    await page.getByLabel(`Kill node ${node}`).click();
    await until("another node has the fighter", async () => (await snapshot()).epoch > epoch);
    await shows("#handoffs", new RegExp(`${node} → \\d+failover`));
    await shows("#pending-count", /^0 pending$/);
  });

  await t.test("reloads with one action whose answer was lost, and one that never arrived", async () => {
    // In one task, so that the purchase leaves, and the link is dead before its answer can come.
    await page.evaluate(() => {
      document.querySelector("#buy").click();
      document.querySelector("#loss").value = "100";
      document.querySelector("#loss").dispatchEvent(new Event("input"));
    });
    await page.click("#buy");
    await shows("#pending", /^(BuyPotion[\d:]+CHECKING){2}$/);
    await shows("#potions", /^0$/);

    await page.reload();
    await shows("#answered", /^(BuyPotion[\d:]+APPLIED){2}$/);
    await shows("#pending-count", /^0 pending$/);
  });

  await t.test("joins the queue, finds its place after a reload, and leaves it with its fee", async () => {
    await page.click("#brawl");
    await shows("#coins", /^2$/);
    await page.reload();
    await shows("#brawl", /leave queue/);
    await page.click("#brawl");
    await shows("#coins", /^5$/);
  });

  await t.test("trades coins for a potion, with a reload in between", async () => {
    const updates = [];
    target.client.on("event", ({ type, data }) => type === "TradeUpdate" && updates.push(data));
    await target.client.act("ClaimDaily");
    await until("the target is in sight", async () => (await snapshot())?.others.some(({ kind }) => kind === "player"));
    await page.click("#barter");
    const { trade } = await until("the target is asked", () => updates[0]);
    await target.client.act("OfferTrade", { trade, goods: { potion: 1 } });
    await shows("#theirs", /^1 potion$/);
    assert.equal(await page.textContent("#partner"), `Trade with ${MARKUP}`);
    await page.fill("#offer-coin", "4");
    await page.getByRole("button", { name: "Offer" }).click();
    await shows("#mine", /^4 coins$/);
    await page.reload();
    await shows("#mine", /^4 coins$/);
    await target.client.act("ConfirmTrade", { trade, revision: 2 });
    await page.click("#confirm");
    await shows("#feed", /The trade is done/);
  });

  await t.test("is in the demo's API, behind the token of the environment", async () => {
    const wallet = (token) =>
      fetch(new URL(`v1/players/${id.slice("player/".length)}/wallet`, demo.url), {
        headers: { authorization: `Bearer ${token}` },
      });
    assert.equal((await wallet("wrong")).status, 401);
    assert.equal((await wallet(API_TOKEN)).status, 200);
  });

  await t.test("is seen in the demo's console, which the read token opens with no controls", async () => {
    const operator = await browser.newPage();
    operator.setDefaultTimeout(60_000);
    await operator.goto(new URL("console/#/nodes", demo.url).href);
    await operator.getByLabel("The operator's token").fill(READ_TOKEN);
    await operator.keyboard.press("Enter");
    await operator.getByText("Players connected").waitFor();
    assert.equal(await operator.locator("main button, #to-playground").count(), 0);
    await operator.getByRole("link", { name: "Players" }).click();
    await operator.getByRole("link", { name: id }).waitFor();
    await operator.close();
  });

  await t.test("ends with the wallet that the store has", async () => {
    await shows("#potions", /^3$/);
    await shows("#coins", /^1$/);
    assert.deepEqual(storedWallet(), { coin: 1, potion: 3 });
    assert.equal((await until("the world is shown", snapshot)).self.id, id);
    await shows("#audit", /^No violations$/);
    assert.deepEqual(errors, []);
    await page.close();
    assert.deepEqual(await demo.stop(), { status: 0, violations: 0 });
  });
});
