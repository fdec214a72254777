import assert from "node:assert/strict";
import { test } from "node:test";
import { Prediction, Space } from "../src/index.js";
import { bodyOf } from "../src/trail.js";
import { pluck, Rig, server } from "./rig.js";

const SELF = { id: "player/ada" };
const bob = (tick, fields, rest) => server.snapshot({ tick, bodies: [SELF, { id: "player/bob", ...fields }], ...rest });
const runs = (rig) => rig.sent("Inputs").map((frame) => [frame.firstSequence, frame.inputs.length]);

function walk(rig, steps) {
  return Array.from({ length: steps }, () => rig.machine.input("Walk", { dx: 1 }));
}

test("events come once and in order, and a gap that cannot be filled is named", () => {
  const rig = new Rig().welcome();
  rig.receive(server.event(2), server.event(1), server.event(2), server.event(6, 5), server.event(5, 5));
  assert.deepEqual(
    rig.told("event").map(([event]) => event.data.n),
    [1, 2, 5, 6],
  );
  assert.deepEqual(rig.told("eventsLost"), [[3, 4]]);
  assert.equal(rig.sent("Ack").at(-1).eventsSeen, 6);
});

test("an older status is ignored, and a signal is passed on", () => {
  const rig = new Rig().welcome().receive(server.status(2, 9), server.status(1, 5), server.signal());
  assert.equal(rig.machine.status.balances.coin, 9);
  assert.deepEqual(rig.machine.status.items, { "Sword/1": { type: "Sword", data: { edge: 3 } } });
  assert.deepEqual(rig.told("signal"), [[{ from: "player/bob", type: "Wave", data: { hand: "left" } }]]);
});

test("inputs go on after the stored one, stay within the window, and are repeated when they stall", () => {
  const rig = new Rig().welcome({ storedInput: 40, window: 3 });
  assert.deepEqual(walk(rig, 4), [41, 42, 43, 0]);
  runs(rig);
  assert.deepEqual(runs(rig.receive(server.snapshot({ tick: 1, applied: 42, stored: 40 })).skip(200)), [[43, 1]]);
  rig.receive(server.snapshot({ tick: 2, applied: 43, stored: 41 }));
  assert.deepEqual(runs(rig.skip(1000)), []);
  // A new owner starts from the store.
  rig.receive(server.snapshot({ epoch: 2, tick: 3, applied: 41, stored: 41 }));
  assert.deepEqual(runs(rig.skip(200)), [[42, 2]]);
});

test("the status and the inputs go on from where a restored store is", () => {
  const rig = new Rig().welcome({ storedInput: 900 }).receive(server.status(50, 9));
  walk(rig, 2);
  runs(rig);
  rig.receive(server.close("RETRY")).skip(200);
  rig.welcome({ storedInput: 40 }).receive(server.status(3, 5));
  assert.equal(rig.machine.status.balances.coin, 5);
  assert.deepEqual(runs(rig), [[41, 2]]);
  assert.deepEqual(walk(rig, 1), [43]);
});

test("on a lossy link each input travels with the three before it", () => {
  const rig = new Rig({ lossy: true }).welcome();
  walk(rig, 5);
  assert.deepEqual(runs(rig).flat(), [1, 1, 1, 2, 1, 3, 1, 4, 2, 4]);
});

test("a snapshot counts only if it is newer and its base is at hand, and the newest is acknowledged", () => {
  const rig = new Rig().welcome();
  const onBase = (tick, baseAge, epoch = 1) => server.snapshot({ epoch, tick, baseAge, kept: 2 });
  rig.receive(bob(10, { x: 150 }), bob(9, {}), onBase(12, 1), onBase(13, 3), onBase(14, 1, 2));
  assert.deepEqual(pluck(rig.told("snapshot").flat(), "tick"), [10, 13]);
  assert.equal(rig.machine.snapshot.others[0].x, 1.5);
  assert.deepEqual(pluck(rig.skip(100).sent("Seen"), "tick"), [13]);
});

test("others are drawn three ticks back, straight through a lost snapshot, and coast for five ticks at most", () => {
  const rig = new Rig().welcome().receive(bob(100, { x: 0, turn: 254 }));
  rig.skip(100).receive(bob(102, { x: 200, vx: 100, turn: 2 }));
  const drawnAfter = (ms) => rig.skip(ms).machine.show()[0];
  assert.equal(drawnAfter(0).x, 0);
  assert.equal(drawnAfter(75).x, 0.5);
  assert.equal(drawnAfter(25).heading, 2 * Math.PI);
  assert.equal(drawnAfter(100).x, 3);
  assert.equal(drawnAfter(1000).x, 7);
});

test("a view is parsed once, and nobody can change it for the others", () => {
  const sample = { id: "player/bob", viewJson: '{"gear":{"hat":1}}' };
  assert.equal(bodyOf(sample).view, bodyOf(sample).view);
  assert.throws(() => Object.assign(bodyOf(sample).view.gear, { hat: 2 }), TypeError);
  for (let hp = 0; hp < 5000; hp++) {
    assert.deepEqual(bodyOf({ ...sample, viewJson: `{"hp":${hp}}` }).view, { hp });
  }
});

test("a new life jumps, and a body stays through a partial view but not through a whole one or a portal", () => {
  const rig = new Rig().welcome().receive(bob(100, { x: 0 }));
  rig.skip(100).receive(bob(102, { x: 5000, life: 1 }));
  assert.equal(rig.skip(100).machine.show()[0].x, 0);
  const shownAfter = (fields) => rig.receive(server.snapshot({ bodies: [SELF], ...fields })).machine.show().length;
  assert.equal(shownAfter({ tick: 103, partial: true }), 1);
  assert.equal(shownAfter({ tick: 104 }), 0);
  rig.receive(bob(105, {}));
  assert.equal(shownAfter({ tick: 106, partial: true, space: "cave" }), 0);
});

test("a jump is drawn at its own tick and never on its line, also when the snapshots around it are lost", () => {
  const rig = new Rig().welcome().receive(bob(100, { x: 0 }));
  rig.skip(150).receive(bob(103, { x: 5000, jumpAge: 1 }));
  rig.skip(50).receive(bob(104, { x: 5100, jumpAge: 2 }));
  const drawn = Array.from({ length: 5 }, () => rig.skip(25).machine.show()[0].x);
  assert.deepEqual(drawn, [0, 50, 50, 50, 50.5]);
});

test("prediction runs ahead, needs no correction when the server agrees, and takes one when it does not", () => {
  const rig = new Rig().welcome();
  const prediction = new Prediction({ Walk: (from, { dx }) => ({ ...from, x: from.x + dx }) });
  rig.machine.prediction = prediction;
  const at = (tick, x, applied) => rig.receive(server.snapshot({ tick, applied, bodies: [{ ...SELF, x }] }));
  at(1, 1000, 0);
  walk(rig, 3);
  rig.machine.input("Wave", {});
  assert.equal(prediction.position.x, 13);
  at(2, 1100, 1);
  assert.deepEqual([prediction.position.x, prediction.correction], [13, 0]);
  at(3, 1100, 2);
  assert.deepEqual([prediction.position.x, prediction.correction], [12, 1]);
});

test("a move slides along walls and edges, and leads out of a wall only by its near side", () => {
  const space = new Space({ width: 6, height: 6, tileSize: 2, map: "..#\n..#" });
  const moved = (x, y, dx, dy) => Object.values(space.move({ x, y, z: 0 }, dx, dy, 0.5)).map((n) => n.toFixed(2));
  assert.deepEqual(moved(1, 1, 3, 4), ["1.30", "1.40", "0.00"]);
  assert.deepEqual(moved(3.9, 1, 3, 4), ["3.90", "1.40", "0.00"]);
  assert.deepEqual(moved(0.1, 1, -1, 0), ["0.00", "1.00", "0.00"]);
  assert.deepEqual(moved(5, 1, 0, 1), ["5.00", "1.00", "0.00"]);
  assert.deepEqual(moved(5, 1, -1, 0), ["4.50", "1.00", "0.00"]);
  assert.equal(space.freeShare({ x: 3, y: 1 }, { x: 7, y: 1 }), 0.25);
});
