import { Connection } from "./connection.js";
import { ClientClosedError, InvalidInputError, MalformedFrameError } from "./errors.js";
import { Events } from "./events.js";
import { ACTION_BYTES, INPUT_BYTES, payloadOf, readFrames, recordOf } from "./frames.js";
import { Inputs } from "./inputs.js";
import { Interpolation } from "./interpolation.js";
import { checkedOptions, HEARTBEAT_MS, requireWithin } from "./options.js";
import { Session } from "./session.js";
import { Statuses } from "./statuses.js";
import { Views } from "./views.js";

/** @import { CloseCode, CloseFrame, ServerFrame, SnapshotFrame, Welcome } from "./frames.js" */
/** @import { MachineOptions } from "./options.js" */
/** @import { Ports, Tell } from "./ports.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { SavedSession } from "./saved.js" */

/**
 * Every decision of a client, with no I/O, timer, clock or randomness of its own. A shell reports what the transport
 * does, and calls `poll` at the start, at the time that the last poll returned, and after any other call.
 *
 * A save can be copied, as when a tab is duplicated, and two clients that numbered actions in one session would give
 * one ID to two actions. So a client only settles the session that it inherits, and then starts its own.
 */
export class ClientMachine {
  /** @type {Prediction | null} */
  prediction = null;
  /** The newest version of the game's content that it has heard of, or 0. */
  contentVersion = 0;
  #options;
  #ports;
  #connection;
  /** @type {Session | null} */
  #inherited;
  #own;
  #inputs;
  #events;
  #statuses;
  #views;
  #interpolation = new Interpolation();
  #ackDueMs = Infinity;
  /** @type {ClientClosedError | null} */
  #closed = null;
  /** @type {(() => void)[]} */
  #notices = [];
  #isReleasing = false;
  /** @type {Tell} */
  #tell = (name, ...args) => {
    this.#notices.push(() => this.#ports.notify(name, ...args));
  };

  /**
   * @param {MachineOptions} options
   * @param {Ports} ports
   * @param {SavedSession} [saved] an earlier client's
   */
  constructor(options, ports, saved) {
    this.#options = checkedOptions(options);
    this.#ports = ports;
    this.#inherited = saved?.unanswered.length ? this.#newSession(saved) : null;
    this.#own = this.#newSession();
    this.#connection = new Connection(this.#options, ports, this.#tell, () => this.#session);
    this.#inputs = new Inputs(ports, this.#options.lossy);
    this.#events = new Events(this.#tell, saved?.player ?? "", saved?.eventsSeen ?? 0);
    this.#statuses = new Statuses(this.#tell);
    this.#views = new Views(ports, this.#tell, this.#statuses);
  }

  get status() {
    return this.#statuses.newest;
  }

  get snapshot() {
    return this.#views.snapshot;
  }

  get unanswered() {
    return [...(this.#inherited?.unanswered ?? []), ...this.#own.unanswered];
  }

  /** Whether the client's own session has a welcomed connection now. */
  get isConnected() {
    return this.#connection.state === "WELCOMED" && !this.#inherited;
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  act(type, fields, revision = this.status?.revision ?? 0) {
    if (this.#closed) {
      throw this.#closed;
    }
    requireWithin("The revision", revision, 0, Number.MAX_SAFE_INTEGER);
    const aim = { shownMs: this.#interpolation.shownMs, input: this.#inputs.last };
    return this.#own.act(payloadOf(type, fields, ACTION_BYTES), revision, aim, () => this.#save());
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  input(type, fields) {
    const payload = payloadOf(type, fields, INPUT_BYTES);
    const sequence = this.#closed ? 0 : this.#inputs.add(payload, this.isConnected);
    if (sequence !== 0) {
      this.prediction?.input(payload);
    }
    if (this.isConnected) {
      this.#views.acknowledge();
    }
    return sequence;
  }

  show() {
    return this.#interpolation.show(this.#ports.nowMs());
  }

  close() {
    if (this.#connection.state === "WELCOMED") {
      // Without a last ack, the player's next client could be shown the latest events again.
      this.#acknowledge();
    }
    this.#stop(null, "the game closed it");
    this.#release();
  }

  /**
   * The transport has opened its connection.
   *
   * @param {string} [token] for this connection, in place of that of the options
   */
  connected(token) {
    this.#connection.opened(token);
  }

  /**
   * The transport has lost its connection, or could not open it.
   *
   * @param {string} reason
   */
  disconnected(reason) {
    if (this.#connection.isActive) {
      this.#connection.drop(reason);
      this.#release();
    }
  }

  /**
   * A message has come on the current connection.
   *
   * @param {Uint8Array} message
   */
  receive(message) {
    this.#read(message, (frame) => this.#receive(frame));
  }

  /**
   * A message has come on the connection that ended with MOVED. Its snapshots keep the world going meanwhile.
   *
   * @param {Uint8Array} message
   */
  receiveWhileMoving(message) {
    this.#read(message, (frame) => {
      if (frame.frame === "Snapshot" && this.#connection.state !== "WELCOMED" && !this.#closed && !this.#inherited) {
        this.#onSnapshot(frame);
      }
    });
  }

  /** Does what is due, and returns the clock's time for the next poll, or Infinity once closed. */
  poll() {
    if (this.#closed) {
      return Infinity;
    }
    const nowMs = this.#ports.nowMs();
    this.#connection.poll(nowMs);
    this.#inherited?.poll(nowMs);
    this.#own.poll(nowMs);
    if (this.#connection.state === "WELCOMED") {
      if (nowMs >= this.#inputs.dueMs) {
        this.#inputs.repeat();
      }
      if (nowMs >= this.#ackDueMs) {
        this.#acknowledge();
      }
      if (nowMs >= this.#views.seenDueMs) {
        this.#views.acknowledge();
      }
    }
    this.#release();
    return this.#closed ? Infinity : this.#dueMs;
  }

  get #dueMs() {
    const dueMs = Math.min(this.#connection.dueMs, this.#own.dueMs, this.#inherited?.dueMs ?? Infinity);
    return this.#connection.state === "WELCOMED"
      ? Math.min(dueMs, this.#inputs.dueMs, this.#ackDueMs, this.#views.seenDueMs)
      : dueMs;
  }

  /** The session that connections are for. */
  get #session() {
    return this.#inherited ?? this.#own;
  }

  /**
   * @param {SavedSession} [saved]
   * @returns {Session}
   */
  #newSession(saved) {
    /** @param {Session} session */
    const isWelcomed = (session) => this.#connection.state === "WELCOMED" && session === this.#session;
    return new Session(this.#options, this.#ports, this.#tell, isWelcomed, saved);
  }

  /**
   * @param {Uint8Array} message
   * @param {(frame: ServerFrame) => void} take
   */
  #read(message, take) {
    try {
      readFrames(message).forEach(take);
    } catch (error) {
      if (!(error instanceof MalformedFrameError)) {
        throw error;
      }
      this.#stop("PROTOCOL_ERROR", `${error.message}; check the SDK's version`);
    }
    this.#release();
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    const { state } = this.#connection;
    if (state !== "GREETING" && state !== "WELCOMED") {
      return;
    }
    if (frame.frame === "Close") {
      this.#onClose(frame);
    } else if (frame.frame === "Welcome") {
      this.#onWelcome(frame);
    } else if (state === "WELCOMED") {
      this.#connection.heard();
      this.#onSessionFrame(frame);
    } else if (frame.frame === "Answer") {
      // A server that turns a session away first gives the answers that it owes.
      this.#session.answered(frame);
      this.#saveAfterNotices();
      if (this.#inherited?.unanswered.length === 0) {
        this.#inherited = null;
      }
    }
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    const session = this.#session;
    if (session.number !== 0 && session.number !== welcome.session) {
      // Resending under another session's IDs could run an action twice.
      this.#endSession(welcome.player);
    } else if (this.#connection.state === "GREETING") {
      this.#connection.welcomed();
      this.#events.welcomed(welcome);
      this.#statuses.welcomed();
      this.#views.welcomed();
      this.#interpolation.tickMs = Math.max(1, welcome.tickMs);
      // The first ack fetches the status and the events, in case they overtook the welcome.
      this.#ackDueMs = this.#ports.nowMs();
      session.welcomed(welcome, () => this.#saveIfPossible());
      if (!session.isInherited) {
        this.#inputs.welcomed(welcome);
        this.#tell("connected", welcome);
      }
    }
  }

  /** @param {ServerFrame} frame */
  #onSessionFrame(frame) {
    if (frame.frame === "Answer" || frame.frame === "UnknownAnswer") {
      this.#session.answered(frame);
      this.#saveAfterNotices();
      if (this.#inherited?.unanswered.length === 0) {
        this.#acknowledge();
        this.#connection.drop("the saved actions are settled");
        this.#inherited = null;
      }
    } else if (this.#inherited) {
      // The game hears of nothing else before it is connected. Its own session is sent all that again.
    } else if (frame.frame === "Status") {
      if (this.#statuses.received(frame)) {
        this.#ackDueMs = this.#ports.nowMs();
      }
    } else if (frame.frame === "Snapshot") {
      this.#onSnapshot(frame);
    } else if (frame.frame === "Signal") {
      this.#tell("signal", { from: frame.from, type: frame.payload.type, data: recordOf(frame.payload.json) });
    } else if (frame.frame === "Pong" && frame.contentVersion > this.contentVersion) {
      this.contentVersion = frame.contentVersion;
      this.#tell("content", frame.contentVersion);
    } else if (frame.frame === "InvalidInput") {
      this.#tell("error", new InvalidInputError(frame));
    } else if (frame.frame === "Event" && this.#events.received(frame)) {
      this.#ackDueMs = this.#ports.nowMs();
      this.#saveAfterNotices();
    }
  }

  /** @param {SnapshotFrame} frame */
  #onSnapshot(frame) {
    const view = this.#views.receivedSnapshot(frame);
    if (view) {
      this.#inputs.progressed(frame.appliedInput, frame.storedInput);
      this.#interpolation.add(view, this.#ports.nowMs());
      if (this.snapshot?.self) {
        this.prediction?.reconcile(this.snapshot.self, this.#inputs.unapplied);
      }
    }
  }

  /** @param {CloseFrame} close */
  #onClose({ code, reason }) {
    const why = `${code}, ${reason}`;
    if (code === "MOVED") {
      this.#connection.drop(why, reason);
    } else if (code === "RETRY") {
      this.#connection.retry(why);
    } else if (code === "UNAUTHORIZED" && this.#renewToken()) {
      this.#connection.drop(why);
    } else if (code === "UNAVAILABLE") {
      this.#connection.dropAndWaitLong(why);
    } else if (code === "SESSION_EXPIRED") {
      this.#endSession(reason);
    } else {
      if (code === "KICKED") {
        // The session is over, so the next client must not inherit it.
        this.#session.expired();
        this.#saveAfterNotices();
      }
      this.#stop(code, why, reason);
    }
  }

  /** A refusal after the welcome is of the player, and another token would not change it. */
  #renewToken() {
    return this.#connection.state === "GREETING" && this.#ports.renewToken?.();
  }

  /** @param {string} player the token's, who has no such session */
  #endSession(player) {
    const [ended, owner] = [this.#session, this.#events.player || player];
    if (owner === player) {
      this.#connection.drop("SESSION_EXPIRED, the server has forgotten the session");
      this.#tell("sessionExpired");
      ended.expired();
      this.#notices.push(() => this.#saveIfPossible(ended));
    } else {
      const cause = new Error(`The session belongs to ${owner}, and the token to ${player}.`);
      this.#connection.drop(cause.message);
      ended.closed(cause);
    }
    if (this.#inherited) {
      this.#inherited = null;
    } else {
      this.#own = this.#newSession();
      this.#inputs = new Inputs(this.#ports, this.#options.lossy);
    }
  }

  /**
   * @param {CloseCode | null} code
   * @param {string} summary
   * @param {string} [reason]
   */
  #stop(code, summary, reason) {
    if (!this.#closed) {
      this.#closed = new ClientClosedError(code, summary, reason);
      this.#connection.close();
      this.#inherited?.closed(this.#closed);
      this.#own.closed(this.#closed);
      this.#tell("closed", this.#closed);
    }
  }

  #acknowledge() {
    this.#ackDueMs = this.#ports.nowMs() + HEARTBEAT_MS;
    this.#ports.send({
      frame: "Ack",
      answeredBelow: this.#session.answeredBelow,
      eventsSeen: this.#events.seen,
      ...this.#statuses.progress,
    });
  }

  /** A session with no number is not saved: no server could tell a copy of it that its actions have run. */
  #save(session = this.#session) {
    if (session.number !== 0) {
      this.#ports.save({ ...session.save(), player: this.#events.player, eventsSeen: this.#events.seen });
    }
  }

  #saveIfPossible(session = this.#session) {
    try {
      this.#save(session);
    } catch {
      // An old save is safe, because nobody makes actions in it. The next `act` reports the failure.
    }
  }

  /** What the game has not heard yet stays in the save. */
  #saveAfterNotices() {
    const session = this.#session;
    this.#notices.push(() => this.#saveIfPossible(session));
  }

  /** Tells the game at the end of a call, when it is safe for a listener to call back. */
  #release() {
    if (!this.#isReleasing) {
      this.#isReleasing = true;
      while (this.#notices.length > 0) {
        this.#notices.shift()?.();
      }
      this.#isReleasing = false;
    }
  }
}
