// One player, or any other entity: its state, wallet, ledger and recent handoffs.
import { path, watch } from "./api.js";
import { commandCard } from "./commands.js";
import { element } from "./dom.js";
import { accountTable, ledgerPages, walletTable } from "./goods.js";
import { handlerTable } from "./handlers.js";
import { matchButtons, stageOf } from "./matches.js";
import { card, figures, fill, heading, note, slot, table } from "./parts.js";
import { badge, entityLink, goods, nodeChip, place, plain, route, splitId, storedJson, time } from "./text.js";

/** @import { Handoff, Match, Row, SetAsideHandler, Visit, Wallet } from "./types.js" */
/** @typedef {{row: Row | null, wallet: Wallet | null, match: Match | null, setAsideHandlers: SetAsideHandler[]}} Entity */

const ENTITY_MS = 2000;

/** @param {Visit} visit */
export function showEntity({ about, argument: id, signal }) {
  const { kind, name } = splitId(id);
  const [status, facts, match] = [element("div", "row"), element("div", "stack"), element("div", "")];
  const handlers = element("div", "");
  const [state, wallet, handoffs] = [slot("capped"), slot("capped"), slot("capped")];
  const refresh = watch(path`entities/${id}`, ENTITY_MS, signal, (/** @type {Entity} */ entity) => {
    const { row, setAsideHandlers } = entity;
    fill(status, entity.match ? stageOf(entity.match) : presenceOf(row));
    fill(facts, ...(row ? factsOf(row) : []));
    const setAside = card("Handlers set aside", handlerTable(setAsideHandlers, about.mayWrite ? refresh : null));
    fill(handlers, ...(setAsideHandlers.length > 0 ? [setAside] : []));
    fill(state, row?.state ? storedJson(row.state) : note("The store has no state for it."), ...componentsOf(row));
    fill(wallet, entity.wallet ? walletTable(entity.wallet) : note("Its goods cannot be read. Run the audit."));
    if (entity.match) {
      fill(
        match,
        card("Match", ...matchParts(entity.match), about.mayWrite ? matchButtons(entity.match, refresh) : ""),
      );
    }
  });
  watch(path`entities/${id}/handoffs`, ENTITY_MS, signal, (answer) => fill(handoffs, handoffTable(answer.handoffs)));
  const ledger = ledgerPages(path`entities/${id}/ledger`, signal, (entries) => [accountTable(id, entries)]);
  return [
    heading(plain(name), element("span", "badge dim", plain(kind)), status),
    facts,
    handlers,
    match,
    element("div", "thirds", card("State", state), card("Wallet", wallet), card("Recent handoffs", handoffs)),
    ...(about.mayWrite ? [commandCard(id, refresh)] : []),
    card("Ledger", ledger),
  ];
}

/** @param {Row | null} row */
function presenceOf(row) {
  if (row === null) {
    return badge("dim", "no row");
  }
  if (row.problem) {
    return badge("bad", "set aside");
  }
  return row.online ? badge("good", "online") : badge("dim", row.owner ? "active" : "dormant");
}

/** @param {Row | null} row */
function componentsOf(row) {
  return (row?.components ?? []).flatMap(({ name, version, visibility, json }) => [
    element("p", "row", element("b", "", plain(name)), badge("dim", `${visibility.toLowerCase()}, version ${version}`)),
    storedJson(json),
  ]);
}

/** @param {Row} row */
function factsOf({ owner, epoch, position, leader, stateVersion, timers, problem }) {
  const facts = figures("facts card", {
    Owner: owner ? nodeChip(owner) : "none",
    Epoch: epoch,
    "Stored position": position ? place(position) : "none",
    ...(leader ? { "Attached to": entityLink(leader) } : {}),
    "State version": stateVersion,
    Timers: timers,
  });
  return problem ? [element("p", "card bad", plain(problem)), facts] : [facts];
}

/** @param {Match} match */
function matchParts({ reason, deadlineMs, entrants, result }) {
  const fees = entrants.map(({ player, fee }) => [entityLink(player), goods(fee)]);
  const standings = (result?.players ?? []).map(({ player, outcome, score, rewards }) => [
    entityLink(player),
    outcome,
    goods(rewards),
    score,
  ]);
  return [
    reason ? element("p", "warn", plain(reason)) : "",
    deadlineMs === null ? "" : note("Unless it moves on, it is voided at ", time(deadlineMs), "."),
    fees.length > 0 ? table(["Entrant", "Fee"], fees, "") : "",
    table(["Player", "Outcome", "Rewards", "#Score"], standings, "It has no standings."),
  ];
}

/** @param {Handoff[]} handoffs */
function handoffTable(handoffs) {
  const rows = handoffs.map((handoff) => [
    time(handoff.atMs),
    Object.assign(route(handoff), { title: `Handoff ${handoff.id}${handoff.at ? ` at ${place(handoff.at)}` : ""}` }),
    handoff.epoch,
    `${handoff.pauseMs} ms`,
  ]);
  return table(["Time", "Nodes", "#Epoch", "#Pause"], rows, "No running server remembers one.");
}
