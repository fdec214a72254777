// Turns the keys into an input of the game.

/** @import { Form } from "/console/forms.js" */

const KEYS = {
  x: { less: ["KeyA", "ArrowLeft"], more: ["KeyD", "ArrowRight"] },
  y: { less: ["KeyW", "ArrowUp"], more: ["KeyS", "ArrowDown"] },
};

/**
 * The two fields that a direction goes in: those named like axes, or else the first two numbers. Empty if it has none.
 *
 * @param {Form} input
 */
export function axesOf({ fields }) {
  const numbers = fields.filter(({ control }) => control === "FRACTION" || control === "WHOLE").map(({ name }) => name);
  const named = [/(^d?x|X)$/, /(^d?[yz]|[YZ])$/].flatMap((axis) => numbers.find((name) => axis.test(name)) ?? []);
  if (named.length === 2) {
    return named;
  }
  return numbers.length >= 2 ? numbers.slice(0, 2) : [];
}

/**
 * Calls `step` for each tick in which keys are held, and once more with no direction when they are let go.
 *
 * @param {number} tickMs
 * @param {AbortSignal} signal
 * @param {(dx: number, dy: number) => void} step
 */
export function walkWithKeys(tickMs, signal, step) {
  /** @type {Set<string>} */
  const held = new Set();
  const ours = Object.values(KEYS).flatMap(({ less, more }) => [...less, ...more]);
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (ours.includes(event.code) && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      held.add(event.code);
    }
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => held.delete(code), { signal });
  addEventListener("blur", () => held.clear(), { signal });

  const isHeld = (/** @type {string[]} */ codes) => Number(codes.some((code) => held.has(code)));
  let wasWalking = false;
  const timer = setInterval(() => {
    if (held.size > 0 || wasWalking) {
      step(isHeld(KEYS.x.more) - isHeld(KEYS.x.less), isHeld(KEYS.y.more) - isHeld(KEYS.y.less));
    }
    wasWalking = held.size > 0;
  }, tickMs);
  signal.addEventListener("abort", () => clearInterval(timer));
}
