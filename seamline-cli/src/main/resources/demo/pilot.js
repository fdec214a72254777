import { distance, rules, space } from "./rules.js";

/** @import { Body, SeamlineClient } from "/sdk/index.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Spot } from "./rules.js" */

/** After a stall, the page makes up for this much of it. */
const MAX_CATCH_UP_MS = 250;
const CORRECTION_FADE_MS = 100;
/** A longer correction is a respawn, and is not smoothed. */
const JUMP = 6;
const REGRAB_MS = 2000;
/** Past this many unanswered actions, shots and grabs would only queue up. */
const MAX_UNANSWERED = 12;

/** Plays the player's body: an input for each tick of walking, shots, and grabs at piles. */
export class Pilot {
  #client;
  #controls;
  #tickMs;
  #stride;
  #prediction;
  #owedMs = 0;
  /** Where the last input left the body, the step that it took, and what is left to show of corrections. */
  #expected = { x: Infinity, y: Infinity };
  #step = { x: 0, y: 0 };
  #error = { x: 0, y: 0 };
  #jumpTick = 0;
  #gunReadyMs = 0;
  /** @type {Map<string, number>} */
  #grabbedAtMs = new Map();

  /**
   * @param {SeamlineClient} client
   * @param {Controls} controls
   * @param {number} tickMs
   */
  constructor(client, controls, tickMs) {
    this.#client = client;
    this.#controls = controls;
    this.#tickMs = tickMs;
    this.#stride = (rules.speed * tickMs) / 1000;
    this.#prediction = client.predict({ Walk: (from, { dx, dy }) => space.move(from, dx, dy, this.#stride) });
  }

  /**
   * Sends the inputs that are due, and returns where to draw the body, or null before the first snapshot.
   *
   * @param {number} elapsedMs
   */
  walk(elapsedMs) {
    const position = this.#prediction.position;
    if (!position) {
      return null;
    }
    this.#absorbCorrection(position, Math.exp(-elapsedMs / CORRECTION_FADE_MS));
    this.#owedMs = Math.min(MAX_CATCH_UP_MS, this.#owedMs + elapsedMs);
    for (; this.#owedMs >= this.#tickMs; this.#owedMs -= this.#tickMs) {
      this.#tick();
    }
    // The body glides through its last step, so that it moves on every frame.
    const left = 1 - this.#owedMs / this.#tickMs;
    return {
      x: this.#expected.x - this.#step.x * left + this.#error.x,
      y: this.#expected.y - this.#step.y * left + this.#error.y,
    };
  }

  /**
   * Fires if the player wants to and the gun is ready, and returns the angle; or else null.
   *
   * @param {number} nowMs
   */
  shoot(nowMs) {
    if (nowMs < this.#gunReadyMs || !this.#controls.takeTrigger() || this.#isBackedUp) {
      return null;
    }
    this.#gunReadyMs = nowMs + rules.cooldownMs;
    const [dx, dy] = [this.#controls.aim.x - this.#expected.x, this.#controls.aim.y - this.#expected.y];
    this.#client.submit("Shoot", { dx, dy });
    return Math.atan2(dy, dx);
  }

  /**
   * @param {Body[]} others
   * @param {number} nowMs
   */
  loot(others, nowMs) {
    this.#grabbedAtMs = new Map([...this.#grabbedAtMs].filter(([, atMs]) => nowMs - atMs < REGRAB_MS));
    for (const body of others) {
      const isNear = body.kind === "Pile" && distance(body, this.#expected) < rules.reach - 2 * this.#stride;
      if (isNear && !this.#grabbedAtMs.has(body.id) && !this.#isBackedUp) {
        this.#grabbedAtMs.set(body.id, nowMs);
        this.#client.submit("Collect", { pile: body.id });
      }
    }
  }

  get #isBackedUp() {
    return this.#client.unanswered.length >= MAX_UNANSWERED;
  }

  /**
   * @param {Spot} position
   * @param {number} fade
   */
  #absorbCorrection(position, fade) {
    const jumpTick = this.#client.snapshot?.self?.jumpTick ?? 0;
    if (jumpTick > this.#jumpTick || distance(position, this.#expected) > JUMP) {
      this.#jumpTick = jumpTick;
      this.#error = { x: 0, y: 0 };
      this.#controls.goal = null;
    } else {
      this.#error.x = (this.#error.x + this.#expected.x - position.x) * fade;
      this.#error.y = (this.#error.y + this.#expected.y - position.y) * fade;
    }
    this.#expected = position;
  }

  #tick() {
    const from = this.#expected;
    let { dx, dy } = this.#controls.direction;
    const goal = dx === 0 && dy === 0 ? this.#controls.goal : null;
    if (goal) {
      [dx, dy] = [(goal.x - from.x) / this.#stride, (goal.y - from.y) / this.#stride];
    }
    if (dx !== 0 || dy !== 0) {
      this.#client.input("Walk", { dx, dy });
    }
    this.#expected = this.#prediction.position ?? from;
    this.#step = { x: this.#expected.x - from.x, y: this.#expected.y - from.y };
    this.#controls.goal = distance(from, this.#expected) > this.#stride / 10 ? goal : null;
  }
}
