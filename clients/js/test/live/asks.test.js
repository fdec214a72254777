import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "./chromium.js";
import { startForge } from "./forge.js";

test("a purchase is answered with the shop's decision, for a client and in the playground", async (t) => {
  const [browser, game] = await Promise.all([launchChromium(), startForge(t)]);
  t.after(() => browser.close());
  const { client } = await game.join("ada");

  const bought = await client.act("Buy", { ware: "anvil" });
  assert.deepEqual([bought.applied, bought.value], [true, { ware: "anvil" }]);
  assert.equal(client.status.balances.anvil, 1);

  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(game.url.href);
  await page.locator("nav").getByRole("link", { name: "Playground" }).click();
  await page.getByRole("button", { name: "Join as a guest" }).click();
  const form = page.getByRole("form", { name: "Buy", exact: true });
  await form.getByLabel("ware", { exact: true }).fill("anvil");
  await form.getByRole("button", { name: "Send", exact: true }).click();
  await page.getByText("Sold out.").first().waitFor();
});
