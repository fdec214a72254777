// What the tests of patches share, on virtual time and against a real server.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let state = seed * 7919;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/** Holds a list of changes against a plain comparison. What has not changed must be the same object. */
export function assertChanges(told, before = {}, now = {}) {
  const own = (object, name) => (Object.hasOwn(object, name) ? object[name] : undefined);
  const names = [...new Set([...Object.keys(before), ...Object.keys(now)])].sort();
  const others = names.filter((name) => own(before, name) !== own(now, name));
  assert.deepEqual(told, others);
  for (const name of others) {
    assert.ok(!isDeepStrictEqual(own(before, name), own(now, name)), `${name} has not changed`);
  }
}

export function assertStatusChanges(before, status) {
  assertChanges(status.changedFields, before?.state, status.state);
  assertChanges(status.changedAssets, before?.balances, status.balances);
  assertChanges(status.changedItems, before?.items, status.items);
}
