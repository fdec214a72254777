import { byId } from "/console/dom.js";
import { tell } from "./hud.js";
import { rules } from "./rules.js";

/** @import { SeamlineClient } from "/sdk/index.js" */

/**
 * One button joins the queue, leaves it, and accepts a match.
 *
 * @param {SeamlineClient} client
 */
export function startBrawls(client) {
  const button = byId("brawl");
  const mode = rules.brawlMode;
  /** @type {(hint: string, className: string, press: () => void) => void} */
  const offer = (hint, className, press) => {
    Object.assign(button, { className, onclick: press }).querySelector("small")?.replaceChildren(hint);
  };
  const show = () => {
    const { stage = "IDLE", readyCheck } = client.status?.components["Queues.Place"] ?? {};
    if (stage === "CALLED") {
      offer("accept!", "gold", () => client.act("AcceptMatch", { readyCheck }));
    } else if (stage === "IDLE" || stage === "PLAYING") {
      offer(`${rules.entryFee} coins`, "", () => client.act("JoinQueue", { mode, with: [] }));
    } else {
      offer("leave queue", "dim", () => client.act("LeaveQueue", { mode }));
    }
  };
  show();
  client.on("status", ({ changedComponents }) => changedComponents.includes("Queues.Place") && show());

  client.on("event", ({ type, data }) => {
    if (type === "MatchFound") {
      tell("gold", "A brawl is ready. Press 5 to accept");
    } else if (type === "MatchStarted") {
      tell("", `Brawl! Be the first to land ${rules.hitsToWin} shots`);
    } else if (type === "QueueWaiting") {
      tell("dim", `${data.reason} You keep your place.`);
    } else if (type === "QueueLeft") {
      tell("dim", `${data.reason} You have your fee back.`);
    } else if (type === "MatchSettled" && data.outcome === "win") {
      tell("gold", `You won the brawl: +${data.rewards.coin} coins`);
    } else if (type === "MatchSettled") {
      tell("dim", data.outcome === "loss" ? "You lost the brawl" : "The brawl was called off");
    }
  });
}
