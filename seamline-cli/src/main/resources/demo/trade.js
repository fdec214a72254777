import { byId, inputById, setText } from "/console/dom.js";
import { tell } from "./hud.js";
import { distance } from "./rules.js";

/** @import { SeamlineClient } from "/sdk/index.js" */
/** @typedef {{player: string, offer: Record<string, number>, confirmed: boolean}} Side */
/** @typedef {{trade: string, number: number, revision: number, stage: string, sides: Side[]}} Update */

/**
 * The card of the oldest open trade.
 *
 * @param {SeamlineClient} client
 */
export function startTrades(client) {
  /** @type {() => Update | undefined} */
  const current = () => client.status?.components["Trades.Open"]?.trades[0];
  let player = "";
  client.on("connected", (welcome) => {
    player = welcome.player;
  });

  client.on("status", () => show(client, player, current()));
  client.on("event", ({ type, data }) => {
    if (type === "TradeUpdate" && data.stage !== "OPEN") {
      tell(data.stage === "DONE" ? "gold" : "dim", data.stage === "DONE" ? "The trade is done" : "The trade is off");
    }
  });

  byId("barter").addEventListener("click", () => openWithNearest(client));
  /** @type {(type: string, more?: (update: Update) => object) => void} */
  const actOnTrade = (type, more) => {
    const update = current();
    if (update) {
      client.act(type, { trade: update.trade, ...more?.(update) });
    }
  };
  byId("cancel").addEventListener("click", () => actOnTrade("CancelTrade"));
  byId("confirm").addEventListener("click", () => actOnTrade("ConfirmTrade", ({ revision }) => ({ revision })));
  byId("offer").addEventListener("submit", (event) => {
    event.preventDefault();
    const amounts = ["coin", "potion"].map(
      (asset) => /** @type {const} */ ([asset, inputById(`offer-${asset}`).valueAsNumber]),
    );
    actOnTrade("OfferTrade", () => ({ goods: new Map(amounts.filter(([, amount]) => amount > 0)) }));
  });
}

/** @param {SeamlineClient} client */
function openWithNearest(client) {
  const { self, others = [] } = client.snapshot ?? {};
  const fighters = others.filter(({ kind }) => kind === "player");
  const nearest = self && fighters.sort((a, b) => distance(self, a) - distance(self, b))[0];
  if (nearest) {
    client.act("OpenTrade", { with: nearest.id });
  } else {
    tell("dim", "No other fighter is in sight.");
  }
}

/**
 * @param {SeamlineClient} client
 * @param {string} player
 * @param {Update | undefined} update
 */
function show(client, player, update) {
  byId("trade").hidden = !update;
  for (const side of update?.sides ?? []) {
    const goods = Object.entries(side.offer).map(([asset, amount]) => `${amount} ${asset}${amount === 1 ? "" : "s"}`);
    setText(side.player === player ? "mine" : "theirs", (goods.join(", ") || "nothing") + (side.confirmed ? " ✓" : ""));
    if (side.player !== player) {
      const name = client.snapshot?.others.find(({ id }) => id === side.player)?.view.name;
      setText("partner", `Trade with ${name ?? "a distant fighter"}`);
    }
  }
}
