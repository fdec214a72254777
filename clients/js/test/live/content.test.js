import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { launchChromium } from "./chromium.js";
import { startForge } from "./forge.js";

const TOKEN = "a-token-that-only-this-test-uses";

test("content reaches a client, the playground and the console", async (t) => {
  const [browser, game] = await Promise.all([launchChromium(), startForge(t, { SEAMLINE_API_TOKEN: TOKEN })]);
  t.after(() => browser.close());
  const { client } = await game.join("ada");
  const heard = new EventTarget();
  client.on("content", (version) => heard.dispatchEvent(new Event(`${version}`)));
  const hardness = async (version) => (await client.content("Ores", version)).byName.iron.hardness;

  const second = once(heard, "2");
  const body = JSON.stringify({ files: { "ores.csv": "name,hardness\niron,5" }, note: "<b>Harder</b>" });
  const headers = { authorization: `Bearer ${TOKEN}` };
  assert.equal((await fetch(new URL("/v1/content", game.url), { method: "PUT", headers, body })).status, 201);
  await second;
  assert.deepEqual([await hardness(), await hardness(1)], [5, 4]);
  await assert.rejects(client.content("Smith"), /no public content/);

  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const card = (name) => page.getByRole("region", { name, exact: true });
  const open = (view) => page.locator("nav").getByRole("link", { name: view }).click();
  await page.goto(new URL(`/console/#token=${TOKEN}`, game.url).href);
  await open("Playground");
  await page.getByRole("button", { name: "Join as a guest" }).click();
  await card("Content").getByRole("button", { name: "Read" }).click();
  await card("Content").filter({ hasText: "hardness: 5" }).waitFor();

  await open("Content");
  await card("Versions").filter({ hasText: "<b>Harder</b>" }).waitFor();
  const third = once(heard, "3");
  await page.getByRole("button", { name: "Restore version 1" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Restore" }).click();
  await third;
  assert.equal(await hardness(), 4);
  await card("Nodes").getByRole("cell", { name: "3", exact: true }).first().waitFor();
});
