// Work that has failed: the timers that are kept, and what the servers last saw.
import { call, path } from "./api.js";
import { element } from "./dom.js";
import { button, confirmed, table, toast } from "./parts.js";
import { entityLink, plain, splitId, time } from "./text.js";

/** @import { FailedTimer, Failure } from "./types.js" */

/**
 * @param {FailedTimer[]} timers
 * @param {(() => void) | null} onChange null if the operator may only look
 */
export function timerTable(timers, onChange) {
  const rows = timers.map((timer) => [
    entityLink(timer.entity),
    `${timer.type} #${timer.number}`,
    plain(timer.reason),
    timer.tries,
    time(timer.retryAtMs),
    onChange ? timerButtons(timer, onChange) : "",
  ]);
  return table(["Entity", "Timer", "Why", "#Tries", "Next try", ""], rows, "No timer has failed.");
}

/**
 * @param {FailedTimer} timer
 * @param {() => void} onChange
 */
function timerButtons({ entity, number, type }, onChange) {
  const { kind, name } = splitId(entity);
  const where = path`failed-timers/${kind}/${name}/${number}`;
  const retry = button("Retry", "", async () => {
    await call("POST", `${where}/retry`).finally(onChange);
    toast("good", `${type} of ${entity} has run.`);
  });
  const discard = button("Discard", "danger", async () => {
    const effect = element("p", "", "What it would have done, or paid, never happens. If it repeats, it stops.");
    if (await confirmed(`Discard ${type} of ${entity}?`, "Discard for good", effect)) {
      await call("DELETE", where).finally(onChange);
      toast("good", `${type} of ${entity} is no longer kept.`);
    }
  });
  return element("div", "buttons", retry, discard);
}

/** @param {Failure[]} failures */
export function failureTable(failures) {
  const rows = failures.map(({ entity, work, reason, count, lastAtMs }) => [
    entityLink(entity),
    work,
    plain(reason),
    count,
    time(lastAtMs),
  ]);
  return table(["For example", "Work", "Why", "#Times", "Last"], rows, "Nothing has failed on the running servers.");
}
