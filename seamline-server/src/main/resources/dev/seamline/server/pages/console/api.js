// The calls to the server, and the token that goes with them.
import { parseJson, stringifyJson } from "/sdk/json.js";
import { byId } from "./dom.js";

const TOKEN_KEY = "seamline-console-token";
const CALL_MS = 30_000;

/** Fires "refused" when the server does not take the token. */
export const access = new EventTarget();

/** @type {Map<symbol, string>} */
const outages = new Map();

export function hasToken() {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** @param {string | null} token it stays in this tab */
export function keepToken(token) {
  if (token === null) {
    sessionStorage.removeItem(TOKEN_KEY);
  } else {
    sessionStorage.setItem(TOKEN_KEY, token);
  }
}

/**
 * A tag for paths, which encodes each value as one segment.
 *
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * Gives the answer's body, or throws the server's own reason, with the status as its cause.
 *
 * @param {string} method
 * @param {string} where
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, where, body) {
  const response = await fetch(`api/${where}`, {
    method,
    headers: { authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` },
    body: body && stringifyJson(body, "The request"),
    signal: AbortSignal.timeout(CALL_MS),
  }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = isJson ? parseJson(await response.text()) : {};
  if (response.ok && isJson) {
    return answer;
  }
  const reason = answer.detail ?? `Something before the server answered ${response.status}.`;
  if (response.status === 401) {
    access.dispatchEvent(new CustomEvent("refused", { detail: reason }));
  }
  throw new Error(reason, { cause: response.status });
}

/**
 * Reads and shows, now and after each pause, until the signal aborts. It rests while the tab is hidden.
 *
 * @param {string} where
 * @param {number} pauseMs
 * @param {AbortSignal} signal
 * @param {(answer: any) => void} show
 * @returns {() => void} ends the pause
 */
export function watch(where, pauseMs, signal, show) {
  const self = Symbol(where);
  let wake = () => {};
  signal.addEventListener("abort", () => wake());
  const loop = async () => {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      if (isFirst || !document.hidden) {
        const answer = await call("GET", where).catch((error) => error);
        tellOutage(self, answer instanceof Error ? answer.message : null);
        if (!(answer instanceof Error || signal.aborted)) {
          show(answer);
        }
      }
      await new Promise((resolve) => {
        wake = () => resolve(null);
        setTimeout(wake, signal.aborted ? 0 : pauseMs);
      });
    }
    tellOutage(self, null);
  };
  loop();
  return () => wake();
}

/**
 * @param {symbol} watcher
 * @param {string | null} reason
 */
function tellOutage(watcher, reason) {
  if (reason === null) {
    outages.delete(watcher);
  } else {
    outages.set(watcher, reason);
  }
  const [first] = outages.values();
  byId("outage").hidden = first === undefined;
  byId("outage").textContent = first === undefined ? "" : `${first} What you see may be stale.`;
}
