// What waits for an operator: handlers set aside, failed timers, stuck matches, dead letters, and unreadable rows.
import { call, watch } from "./api.js";
import { sum } from "./cluster.js";
import { count, element, setText } from "./dom.js";
import { failureTable, timerTable } from "./failures.js";
import { handlerTable } from "./handlers.js";
import { matchButtons, stageOf } from "./matches.js";
import { button, card, fill, heading, note, slot, table, toast } from "./parts.js";
import { entityLink, plain, time } from "./text.js";

/** @import { Trouble, Visit } from "./types.js" */

const TROUBLE_MS = 2000;

/**
 * How many things have failed, or nothing. A match whose review is only waiting for a verdict has not.
 *
 * @param {Trouble} trouble
 */
export function countOf({ stuck, setAsideHandlers, failedTimers, targets }) {
  const inForce = setAsideHandlers.filter((handler) => handler.inForce).length;
  const failed = inForce + stuck.matches.filter(({ reason }) => reason).length;
  return failed + failedTimers.length + stuck.setAside.length + sum(targets.map(({ dead }) => dead)) || "";
}

/** @param {Visit} visit */
export function showTrouble({ about, signal }) {
  const [handlers, timers, failures, matches, letters, targets, rows] = Array.from({ length: 7 }, () => slot());
  const limited = (/** @type {unknown[]} */ list) =>
    list.length < about.listed ? "" : note(`These are the first ${list.length}.`);

  /** @type {(label: string, which: {target: string, event?: string}) => Node | string} */
  const retry = (label, which) => {
    const send = async () => {
      const { deliveries } = await call("POST", "dead-letters/retry", which);
      toast(deliveries > 0 ? "good" : "warn", `Deliveries that are due again: ${count(deliveries)}.`);
      refresh();
    };
    return about.mayWrite ? element("div", "buttons", button(label, "", send)) : "";
  };

  const refresh = watch("trouble", TROUBLE_MS, signal, (/** @type {Trouble} */ trouble) => {
    const { stuck, setAsideHandlers, failedTimers, deadLetters, unrouted } = trouble;
    setText("stuck-count", countOf(trouble));
    fill(handlers, handlerTable(setAsideHandlers, about.mayWrite ? refresh : null), limited(setAsideHandlers));
    fill(timers, timerTable(failedTimers, about.mayWrite ? refresh : null), limited(failedTimers));

    const matchRows = stuck.matches.map((match) => [
      entityLink(match.id),
      stageOf(match),
      match.reason ?? element("span", "dim", "Nothing. It waits for a verdict."),
      time(match.deadlineMs ?? 0),
      about.mayWrite ? matchButtons(match, refresh) : "",
    ]);
    const matchTitles = ["Match", "Stage", "What last went wrong", "Deadline", ""];
    fill(matches, table(matchTitles, matchRows, "No match is in review, and none has failed."), limited(matchRows));

    const letterRows = deadLetters.map(({ event, target, tries, problem }) => [
      element("code", "", plain(event)),
      target,
      problem ?? "",
      tries,
      retry("Retry", { target, event }),
    ]);
    const letterTitles = ["Event", "To", "Last problem", "#Tries", ""];
    fill(letters, table(letterTitles, letterRows, "No event has run out of tries."), limited(letterRows));

    const targetRows = trouble.targets.map(({ target, waiting, dead, pausedMs, disabled }) => [
      target + (disabled ? " (disabled: it answered 410)" : pausedMs > 0 ? " (paused at its request)" : ""),
      waiting,
      dead,
      dead > 0 || disabled ? retry("Retry all dead", { target }) : "",
    ]);
    fill(
      targets,
      table(["Target", "#Waiting", "#Dead", ""], targetRows, "There is no webhook, broker or service."),
      unrouted > 0 ? note(`Events that no server has looked at yet: ${count(unrouted)}.`) : "",
    );

    const asideRows = stuck.setAside.map(({ id, problem }) => [entityLink(id), problem]);
    fill(rows, table(["Entity", "Why"], asideRows, "Every row could be read."), limited(asideRows));
  });
  watch("failures", TROUBLE_MS, signal, (answer) => fill(failures, failureTable(answer.failures)));
  return [
    heading("Stuck", note("What does not end by itself, or not soon.")),
    card("Handlers set aside", handlers),
    card("Failed timers", timers),
    card("Recent failures", failures),
    card("Matches", matches),
    card("Dead letters", letters),
    element("div", "halves", card("Outbox", targets), card("Rows set aside", rows)),
  ];
}
