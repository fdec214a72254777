import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EMPTY_VIEW, readDelta } from "../src/delta.js";
import { MalformedFrameError } from "../src/errors.js";
import { readFrames, writeFrame } from "../src/frames.js";
import { Space } from "../src/space.js";
import { JsonTree } from "../src/tree.js";
import { Rig, server } from "./rig.js";

/** The file's lines, each as its first `columns` words and the rest. */
function vectors(file, columns) {
  const text = readFileSync(new URL(`../../../seamline-protocol/src/test/resources/${file}`, import.meta.url), "utf8");
  const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
  return lines
    .map((line) => line.split(" "))
    .map((words) => [...words.slice(0, columns), words.slice(columns).join(" ")]);
}

function some(rows, which) {
  const chosen = rows.filter(which);
  assert.notEqual(chosen.length, 0);
  return chosen;
}

const bytes = (hex) => Buffer.from(hex, "hex");
const refusal = (reason) => (error) => error instanceof MalformedFrameError && error.message.includes(reason);
const frames = vectors("golden-frames.txt", 3);
const fromServer = some(frames, ([sender, , frame]) => sender === "server" && !["malformed", "newer"].includes(frame));

test("client frames are written byte for byte", () => {
  for (const [, hex, frame, json] of some(
    frames,
    ([sender, , frame]) => sender === "client" && !["malformed", "newer"].includes(frame),
  )) {
    assert.equal(Buffer.from(writeFrame({ frame, ...JSON.parse(json) })).toString("hex"), hex);
  }
});

test("server frames are read, also back to back", () => {
  const read = readFrames(bytes(fromServer.map(([, hex]) => hex).join("")));
  const plain = read.map((frame) => (frame.delta ? { ...frame, delta: frame.delta.toString("base64") } : frame));
  assert.deepEqual(
    JSON.parse(JSON.stringify(plain)),
    fromServer.map(([, , frame, json]) => ({ frame, ...JSON.parse(json) })),
  );
});

test("a newer server's message reads as the one without its additions", () => {
  for (const [, hex, , known] of some(frames, ([sender, , frame]) => sender === "server" && frame === "newer")) {
    assert.deepEqual(readFrames(bytes(hex)), readFrames(bytes(known)));
  }
});

test("malformed server frames are refused for the right reason", () => {
  for (const [, hex, , reason] of some(frames, ([sender, , frame]) => sender === "server" && frame === "malformed")) {
    assert.throws(() => readFrames(bytes(hex)), refusal(reason), hex);
  }
});

test("a frame that is cut short anywhere is refused", () => {
  for (const [, hex] of fromServer) {
    for (let digits = 2; digits < hex.length; digits += 2) {
      assert.throws(() => readFrames(bytes(hex.slice(0, digits))), refusal("ends inside"));
    }
  }
});

test("a number must be short, and fit in 53 bits", () => {
  assert.throws(() => readFrames(bytes("420481000000")), refusal("shortest form"));
  assert.throws(() => readFrames(bytes("420a80808080808080100000")), refusal("9007199254740992"));
  assert.throws(() => readFrames(bytes("420cffffffffffffffffff010000")), refusal("longer than 8 bytes"));
});

test("deltas give their views, and malformed ones are refused", () => {
  const statuses = new Map();
  const read = (base, tick, hex) => readDelta(base, tick, bytes(hex), (version) => statuses.get(version));
  let base = EMPTY_VIEW;
  for (const [kind, hex, rest] of some(vectors("golden-deltas.txt", 2), () => true)) {
    if (kind === "status") {
      statuses.set(Number.parseInt(hex, 16), new JsonTree(rest, JSON.parse(rest)));
    } else if (kind === "malformed") {
      assert.throws(() => read(EMPTY_VIEW, 1, hex), refusal(rest), hex);
    } else if (kind === "dropped") {
      assert.equal(read(EMPTY_VIEW, 1, hex), null);
    } else {
      const expected = JSON.parse(rest);
      base = read(kind === "first" ? EMPTY_VIEW : base, expected.tick, hex);
      assert.deepEqual({ ...base, state: base.state.text }, expected);
      assert.deepEqual(base.state.value, JSON.parse(expected.state));
    }
  }
});

test("statuses are put together and acknowledged as the stories say", () => {
  let rig;
  for (const [kind, hex, rest] of some(vectors("golden-statuses.txt", 2), () => true)) {
    if (kind === "client" || kind === "welcome") {
      rig = (kind === "client" ? new Rig() : rig.receive(server.close("RETRY")).skip(100)).welcome();
      continue;
    }
    const before = rig.machine.status;
    const { status } = rig.receive(bytes(hex)).skip(500).machine;
    assert.equal(status !== before, kind === "shown", hex);
    if (kind === "malformed") {
      assert.ok(rig.told("closed")[0][0].message.includes(rest), hex);
      continue;
    }
    const { ack, state, balances, items, changed } = JSON.parse(rest);
    const { statusVersion, series, parts } = rig.sent("Ack").at(-1);
    assert.deepEqual([statusVersion, series, parts], ack, hex);
    if (kind === "shown") {
      const records = Object.entries(items).map(([id, { type, json }]) => [id, { type, data: JSON.parse(json) }]);
      assert.deepEqual(
        [status.state, { ...status.balances }, Object.entries(status.items)],
        [JSON.parse(state), balances, records],
      );
      assert.deepEqual([status.changedFields, status.changedAssets, status.changedItems], changed);
    }
  }
});

test("walls stop ways and moves exactly where the server's do", () => {
  let space;
  for (const [kind, json] of some(vectors("golden-moves.txt", 1), () => true)) {
    const vector = JSON.parse(json);
    if (kind === "space") {
      space = new Space(vector);
    } else if (kind === "way") {
      const [x, y, toX, toY, share] = vector;
      assert.equal(space.freeShare({ x, y }, { x: toX, y: toY }) + 0, share, json);
    } else {
      const [x, y, dx, dy, reach, toX, toY] = vector;
      assert.deepEqual(space.move({ x, y, z: 0 }, dx, dy, reach), { x: toX, y: toY, z: 0 }, json);
    }
  }
});
