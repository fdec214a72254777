import { fetchContent } from "./content.js";
import { Dialer } from "./dialer.js";
import { writeFrame } from "./frames.js";
import { ClientMachine } from "./machine.js";
import { Prediction } from "./prediction.js";
import { parseSaved } from "./saved.js";
import { Tokens } from "./tokens.js";

/** @import { ActionResult, PendingAction } from "./actions.js" */
/** @import { SocketConstructor } from "./dialer.js" */
/** @import { Welcome } from "./frames.js" */
/** @import { Tuning } from "./options.js" */
/** @import { Notices } from "./ports.js" */
/** @import { Step } from "./prediction.js" */
/** @import { TokenSource } from "./tokens.js" */

/** @typedef {{getItem(key: string): string | null, setItem(key: string, value: string): void}} SessionStore */

/**
 * @typedef {object} Wiring
 * @property {string | string[]} url A server, or several of one world, which connections take in turn.
 * @property {string | TokenSource} token Proves who the player is. A function is asked at each connection.
 * @property {SocketConstructor} [WebSocket] The default is the global one.
 * @property {SessionStore | null} [storage] Where unanswered actions outlive the page. The default is `sessionStorage`.
 * @property {string} [storageKey] The default is made of the first URL. Two clients on one page need one each.
 */
/** @typedef {Wiring & Partial<Tuning>} ClientOptions */

const SECRET_BYTES = 16;

/** Connects one player to a game. It reconnects, resumes and resends by itself until it is closed. */
export class SeamlineClient {
  #machine;
  #urls;
  /** @type {Map<keyof Notices, Set<(...args: any) => void>>} */
  #listeners = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {ClientOptions} options */
  constructor({
    url,
    token,
    WebSocket = globalThis.WebSocket,
    storage = globalThis.window?.sessionStorage,
    storageKey,
    ...rest
  }) {
    const tokens = typeof token === "function" ? new Tokens(token) : null;
    /** @type {Dialer} */
    const dialer = new Dialer([url].flat(), WebSocket, {
      opened: () => (tokens ? this.#greet(tokens, dialer.watch()) : this.#drive(() => this.#machine.connected())),
      received: (message) => this.#drive(() => this.#machine.receive(message)),
      receivedWhileMoving: (message) => this.#drive(() => this.#machine.receiveWhileMoving(message)),
      lost: (reason) => this.#drive(() => this.#machine.disconnected(reason)),
    });
    const key = storageKey ?? `seamline:${dialer.urls[0]}`;
    /** @type {ClientMachine} */
    const machine = new ClientMachine(
      { ...rest, token: typeof token === "function" ? "" : token },
      {
        nowMs: () => performance.now(),
        random: Math.random,
        newSecret,
        connect: () => dialer.connect(),
        disconnect: () => dialer.disconnect(),
        move: (to) => dialer.move(to),
        renewToken: () => tokens?.renew() ?? false,
        send: (frame) => dialer.send(writeFrame(frame)),
        save: (saved) => storage?.setItem(key, JSON.stringify(saved)),
        notify: (name, ...args) => this.#notify(name, args),
      },
      load(storage?.getItem(key)),
    );
    this.#machine = machine;
    this.#urls = dialer.urls;
    /**
     * The first welcome. It waits for as long as no server can be reached, and rejects if the client closes first.
     *
     * @type {Promise<Welcome>}
     */
    this.ready = new Promise((resolve, reject) => {
      this.on("connected", resolve);
      this.on("closed", reject);
    });
    // A game may listen for "closed" and never await this.
    this.ready.catch(() => {});
    this.#drive(() => {});
  }

  /** The stored state and wallet, or null before the first. */
  get status() {
    return this.#machine.status;
  }

  /** What the player sees now, or null before the first. */
  get snapshot() {
    return this.#machine.snapshot;
  }

  /** The actions that have no answer yet, in order; also those from before a reload. */
  get unanswered() {
    return this.#machine.unanswered;
  }

  get isConnected() {
    return this.#machine.isConnected;
  }

  /**
   * Listens, until the returned function is called. A listener that throws is logged, and counts as told.
   *
   * @template {keyof Notices} N
   * @param {N} name
   * @param {(...args: Notices[N]) => void} listener
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Makes an action, and gives its one answer, a refusal too. It rejects for the reasons that `submit` throws for, or
   * with an OutcomeUnknownError if the client closes first.
   *
   * @param {string} type the record's name
   * @param {object} [fields]
   * @param {number} [revision] that of the status that the player saw; the default is the newest
   * @returns {Promise<ActionResult>}
   */
  async act(type, fields, revision) {
    return this.submit(type, fields, revision).result;
  }

  /**
   * As `act`, but gives the action with its state. It throws, and makes no action, if the record is too large or holds
   * what JSON cannot, such as undefined; or if too many wait already, the storage is full, or the client is closed.
   *
   * @param {string} type
   * @param {object} [fields]
   * @param {number} [revision]
   * @returns {PendingAction}
   */
  submit(type, fields = {}, revision = undefined) {
    return this.#drive(() => this.#machine.act(type, fields, revision));
  }

  /**
   * Sends an input, such as one tick's step. Returns its sequence; or 0, and drops it, before the first welcome or when
   * the server has fallen a window behind. It throws for a record as `submit` does.
   *
   * @param {string} type
   * @param {object} [fields]
   */
  input(type, fields = {}) {
    return this.#drive(() => this.#machine.input(type, fields));
  }

  /**
   * Fetches a record of the game's public content.
   *
   * @param {string} name the record's
   * @param {number} [version] the default is the newest that this client has heard of, as "content" tells
   * @returns {Promise<any>}
   */
  content(name, version = this.#machine.contentVersion) {
    return fetchContent(this.#urls, name, version);
  }

  /**
   * The other bodies, where they should be drawn now: smoothly, three ticks in the past. Call it for each frame. An
   * attack in a later action is judged against what the last call showed.
   */
  show() {
    return this.#machine.show();
  }

  /**
   * Predicts the player's own position from the next snapshot on.
   *
   * @param {Record<string, Step>} steps what each kind of input does, by its name
   * @returns {Readonly<Pick<Prediction, "position" | "correction">>}
   */
  predict(steps) {
    this.#machine.prediction = new Prediction(steps);
    return this.#machine.prediction;
  }

  /** Stops for good. Unanswered actions stay in the storage, for the next client. */
  close() {
    this.#drive(() => this.#machine.close());
  }

  /**
   * The token is asked for only now, so that a client whose server is down does not trouble its identity service.
   *
   * @param {Tokens} tokens
   * @param {() => boolean} isCurrent whether the connection is still open
   */
  #greet(tokens, isCurrent) {
    /** @type {(wasToken: boolean, call: () => void) => void} */
    const use = (wasToken, call) => {
      if (isCurrent()) {
        tokens.used(wasToken);
        this.#drive(call);
      }
    };
    tokens.ask(performance.now()).then(
      (token) => use(true, () => this.#machine.connected(token)),
      (error) => use(false, () => this.#machine.disconnected(`the token source failed with ${error}`)),
    );
  }

  /**
   * @template T
   * @param {() => T} call
   */
  #drive(call) {
    const result = call();
    const dueMs = this.#machine.poll();
    clearTimeout(this.#timer);
    if (dueMs !== Infinity) {
      this.#timer = setTimeout(() => this.#drive(() => {}), Math.max(0, Math.ceil(dueMs - performance.now())));
    }
    return result;
  }

  /**
   * @param {keyof Notices} name
   * @param {unknown[]} args
   */
  #notify(name, args) {
    if (name === "error" && !this.#listeners.get(name)?.size) {
      console.error(...args);
    }
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(...args);
      } catch (error) {
        console.error(`A listener for "${name}" threw.`, error);
      }
    }
  }
}

function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string | null | undefined} json */
function load(json) {
  try {
    return json ? parseSaved(json) : undefined;
  } catch {
    // The error is left out, because it may quote the secret.
    console.warn("The saved Seamline session is damaged, so the outcomes of its actions stay unknown.");
    return undefined;
  }
}
