// The handlers that are set aside, each with its stack and a way to release it.
import { call, path } from "./api.js";
import { element } from "./dom.js";
import { button, confirmed, table, toast } from "./parts.js";
import { badge, entityLink, plain, time } from "./text.js";

/** @import { SetAsideHandler } from "./types.js" */

const REASONS = {
  STUCK: "It did not return",
  SLOW: "It was slow again and again",
  CRASH: "Process after process died in it",
};

/**
 * @param {SetAsideHandler[]} handlers
 * @param {(() => void) | null} onChange null if the operator may only look
 */
export function handlerTable(handlers, onChange) {
  const rows = handlers.map((handler) => [
    handler.entity ? entityLink(handler.entity) : `every ${handler.kind}`,
    nameOf(handler),
    whyOf(handler),
    scopeOf(handler),
    `${handler.ruleVersion} / ${handler.build}`,
    time(handler.atMs),
    onChange ? element("div", "buttons", releaseButton(handler, onChange)) : "",
  ]);
  return table(
    ["Entity", "Handler", "Why", "In force", "Rules / build", "Since", ""],
    rows,
    "No handler is set aside.",
  );
}

/** @param {SetAsideHandler} handler */
function nameOf({ trigger, rule }) {
  return `${trigger.toLowerCase()} ${rule}`;
}

/** @param {SetAsideHandler} handler */
function whyOf({ reason, node, stack }) {
  const why = `${REASONS[reason]}, on node ${node}.`;
  if (stack.trim() === "") {
    return why;
  }
  const frames = stack
    .trim()
    .split("\n")
    .map((frame) => element("div", "", plain(frame.trim())));
  return element("details", "", element("summary", "", `${why} See its stack`), element("pre", "capped", ...frames));
}

/** @param {SetAsideHandler} handler */
function scopeOf({ inForce, wholeKind, kind }) {
  if (!inForce) {
    return badge("dim", "not in this build");
  }
  return wholeKind ? badge("bad", `for every ${kind}`) : badge("warn", "for this entity");
}

/**
 * @param {SetAsideHandler} handler
 * @param {() => void} onChange
 */
function releaseButton(handler, onChange) {
  const name = `${nameOf(handler)} of ${handler.entity ?? `every ${handler.kind}`}`;
  return button("Release", "", async () => {
    const risk = element(
      "p",
      "",
      "If the cause is not mended, it holds up other players again, and is set aside anew.",
    );
    if (await confirmed(`Release ${name}?`, "Let it run", risk)) {
      const { stillSetAside } = await call("DELETE", path`set-aside-handlers/${handler.id}`).finally(onChange);
      if (stillSetAside.length > 0) {
        toast("warn", `Other entries still keep ${nameOf(handler)} of every ${handler.kind} set aside.`);
      } else {
        toast("good", `Released ${name}.`);
      }
    }
  });
}
