import { Entry, resultOf } from "./actions.js";
import { ActionQueueFullError, OutcomeUnknownError } from "./errors.js";

/** @import { ActionResult } from "./actions.js" */
/** @import { Aim, AnswerFrame, Payload, Welcome } from "./frames.js" */
/** @import { Options } from "./options.js" */
/** @import { Ports, Tell } from "./ports.js" */
/** @import { SavedAction, SavedSession } from "./saved.js" */

const NO_AIM = { shownMs: 0, input: 0 };

/** One numbering of actions. It keeps a window of them on the wire, and tries each until it has its answer. */
export class Session {
  number = 0;
  attempt = 0;
  #options;
  #ports;
  #tell;
  /** @type {Entry[]} */
  #entries = [];
  #nextSequence = 1;
  #window = 0;
  #isWelcomed;

  /**
   * @param {Options} options
   * @param {Ports} ports
   * @param {Tell} tell
   * @param {(session: Session) => boolean} isWelcomed whether the connection now speaks for a session
   * @param {SavedSession} [saved] makes it an inherited session, which only settles these actions
   */
  constructor(options, ports, tell, isWelcomed, saved) {
    this.#options = options;
    this.#ports = ports;
    this.#tell = tell;
    this.#isWelcomed = isWelcomed;
    this.isInherited = saved !== undefined;
    this.secret = saved?.secret ?? ports.newSecret();
    if (saved) {
      this.number = saved.session;
      this.attempt = saved.attempt;
      for (const action of saved.unanswered) {
        // The input that it was aimed from went with the earlier client.
        this.#add(action, NO_AIM);
      }
    }
  }

  get unanswered() {
    return this.#entries.map((entry) => entry.action);
  }

  get answeredBelow() {
    return this.#entries[0]?.fixed.sequence ?? this.#nextSequence;
  }

  get dueMs() {
    return this.#entries.reduce((dueMs, entry) => Math.min(dueMs, entry.dueMs), Infinity);
  }

  save() {
    const unanswered = this.#entries.map((entry) => entry.fixed);
    return { session: this.number, secret: this.secret, attempt: this.attempt, unanswered };
  }

  /**
   * @param {Payload} payload
   * @param {number} revision
   * @param {Aim} aim
   * @param {() => void} save runs before the action can leave; if it throws, the action is not made
   */
  act(payload, revision, aim, save) {
    if (this.#nextSequence - this.#windowEnd >= this.#options.maxQueuedActions) {
      throw new ActionQueueFullError(this.#options.maxQueuedActions);
    }
    const after = this.#entries.filter((entry) => entry.action.type === payload.type).at(-1)?.fixed.sequence ?? 0;
    const entry = this.#add({ sequence: this.#nextSequence, after, revision, payload }, aim);
    try {
      save();
    } catch (error) {
      this.#entries.pop();
      this.#nextSequence--;
      throw error;
    }
    this.#send(entry);
    return entry.action;
  }

  /**
   * @param {Welcome} welcome
   * @param {() => void} save runs before any action leaves
   */
  welcomed(welcome, save) {
    this.number = welcome.session;
    this.#window = welcome.actionWindow;
    save();
    for (const entry of this.#entries) {
      entry.action.session = this.number;
      this.#send(entry);
    }
  }

  /** @param {AnswerFrame} answer */
  answered(answer) {
    const { sequence } = answer;
    const index = this.#entries.findIndex((entry) => entry.fixed.sequence === sequence);
    const oldWindowEnd = this.#windowEnd;
    // A saved session that is turned away gets its answers with no welcome, and so with no window.
    if (index < 0 || (sequence >= oldWindowEnd && !(this.isInherited && this.#window === 0))) {
      return;
    }
    if (answer.frame === "Answer") {
      const result = resultOf(answer.outcome, answer.detail);
      this.#finish(this.#entries.splice(index, 1)[0], result);
    } else {
      this.#finishUnknown(this.#entries.splice(index, 1)[0], answer.outcome);
    }
    for (const entry of this.#entries.filter((entry) => entry.fixed.sequence >= oldWindowEnd)) {
      this.#send(entry);
    }
  }

  /** Even an action that never left this client ends: a copy of its save may have sent it. */
  expired() {
    for (const entry of this.#entries.splice(0)) {
      this.#finish(entry, resultOf("EXPIRED", "the session is over; the action ran at most once"));
    }
  }

  /**
   * Rejects the promises, but keeps the actions, so that the save still holds them.
   *
   * @param {Error} cause
   */
  closed(cause) {
    for (const entry of this.#entries) {
      entry.reject(new OutcomeUnknownError(entry.action, cause));
    }
  }

  /** @param {number} nowMs */
  poll(nowMs) {
    const { maxTries, maxResendMs, checking } = this.#options;
    for (const entry of this.#entries.filter((entry) => nowMs >= entry.dueMs)) {
      if (entry.tries < maxTries) {
        entry.tries++;
        entry.waitMs = Math.min(entry.waitMs * 2, maxResendMs);
      } else if (entry.action.state === "PENDING") {
        entry.action.state = "CHECKING";
        entry.waitMs = maxResendMs;
        this.#tell("checking", entry.action);
      }
      entry.dueMs = nowMs + entry.waitMs;
      this.#send(entry, entry.action.state === "CHECKING" && checking === "LOOKUP");
    }
  }

  get #windowEnd() {
    return this.answeredBelow + this.#window;
  }

  /**
   * @param {SavedAction} fixed
   * @param {Aim} aim
   */
  #add(fixed, aim) {
    const entry = new Entry(fixed, aim, this.number);
    entry.waitMs = this.#options.firstResendMs;
    entry.dueMs = this.#ports.nowMs() + entry.waitMs;
    this.#entries.push(entry);
    this.#nextSequence = fixed.sequence + 1;
    return entry;
  }

  /** @param {Entry} entry */
  #send(entry, lookUp = false) {
    const { fixed, aim } = entry;
    if (this.#isWelcomed(this) && fixed.sequence < this.#windowEnd) {
      if (entry.tries >= this.#options.maxTries) {
        // A lookup that came right behind it could end the action before the server has run it.
        entry.dueMs = this.#ports.nowMs() + entry.waitMs;
      }
      this.#ports.send(
        lookUp
          ? { frame: "Lookup", sequence: fixed.sequence }
          : { frame: "Act", ...fixed, answeredBelow: this.answeredBelow, aim },
      );
    }
  }

  /**
   * @param {Entry} entry
   * @param {ActionResult} result
   */
  #finish(entry, result) {
    entry.action.state = "ANSWERED";
    entry.resolve(result);
    this.#tell("answer", entry.action, result);
  }

  /**
   * No result could be given for it that a game would not take for applied or for refused.
   *
   * @param {Entry} entry
   * @param {number} outcome
   */
  #finishUnknown(entry, outcome) {
    const cause = new Error(`The server answered with outcome ${outcome}, which only a newer SDK knows.`);
    const error = new OutcomeUnknownError(entry.action, cause);
    entry.action.state = "ANSWERED";
    entry.reject(error);
    this.#tell("error", error);
  }
}
