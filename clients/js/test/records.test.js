import assert from "node:assert/strict";
import { test } from "node:test";
import { recordOf } from "../src/frames.js";
import { Rig, server } from "./rig.js";

const ID = 76561198000000001n;
const WITH_ID = `{"id":${ID}}`;

/** The JSON that an action leaves with. */
function sent(fields) {
  const rig = new Rig().welcome();
  rig.machine.act("Say", fields);
  return rig.sent("Act")[0].payload.json;
}

test("a long arrives exactly in a state, an item, an event, a signal and a result", async () => {
  const rig = new Rig().welcome();
  const action = rig.machine.act("Ask", {});
  rig.receive(server.status(1, 5, WITH_ID, WITH_ID), server.event(1, 1, WITH_ID), server.signal(WITH_ID));
  rig.receive(server.answer(1, 0, WITH_ID));

  const { state, items } = rig.machine.status;
  const heard = [state, items["Sword/1"].data, rig.told("event")[0][0].data, rig.told("signal")[0][0].data];
  assert.deepEqual([...heard, (await action.result).value], Array(5).fill({ id: ID }));
});

test("only a whole number past the safe range becomes a BigInt", () => {
  const cases = [
    ["9007199254740991", 9007199254740991],
    ["-9007199254740991", -9007199254740991],
    ["9007199254740992", 9007199254740992n],
    ["-9223372036854775808", -9223372036854775808n],
    ["9".repeat(400), BigInt("9".repeat(400))],
    ["9.007199254740992E15", 2 ** 53],
    ["90071992547409920.0", 2 ** 53 * 10],
    ["90071992547409920e0", 2 ** 53 * 10],
    ["0.30000000000000004", 0.1 + 0.2],
    [`"${ID}"`, `${ID}`],
    [`"\\":${ID},\\\\"`, `":${ID},\\`],
    ["null", null],
  ];
  for (const [json, value] of cases) {
    assert.equal(recordOf(json), value);
    assert.deepEqual(recordOf(`{"a":[${json}, ${ID}],"${ID}":${json}}`), { a: [value, ID], [ID]: value });
  }
  assert.deepEqual(Object.entries(recordOf(`{"__proto__":${ID}}`)), [["__proto__", ID]]);
  assert.throws(() => recordOf(`{"id":0${ID}}`), /not valid JSON/);
});

test("the shortest such number is found wherever it stands, also just after a long fraction", () => {
  for (let gap = 0; gap <= 32; gap++) {
    const rest = `${" ".repeat(gap)}9007199254740993`;
    assert.equal(recordOf(rest), 2n ** 53n + 1n);
    assert.deepEqual(recordOf(`[0.30000000000000004,${rest}]`), [0.1 + 0.2, 2n ** 53n + 1n]);
  }
});

test("a view is exact, and frozen at every depth", () => {
  const view = recordOf(`{"guild":{"ids":[${ID}]}}`, true);
  assert.deepEqual(view, { guild: { ids: [ID] } });
  assert.ok(Object.isFrozen(view) && Object.isFrozen(view.guild.ids));
});

test("a BigInt leaves exactly, also from a saved session", () => {
  const rig = new Rig().welcome();
  rig.machine.act("Link", { id: ID });
  rig.machine.input("Point", { id: ID });
  const reloaded = new Rig({}, rig.stored).welcome();

  assert.equal(rig.sent("Inputs")[0].inputs[0].json, WITH_ID);
  assert.equal(reloaded.sent("Act")[0].payload.json, WITH_ID);
  assert.deepEqual(reloaded.machine.unanswered[0].data, { id: ID });
});

test("a number past the safe range leaves as a decimal, which no long takes", () => {
  assert.equal(
    sent({ safe: 2 ** 53 - 1, past: 2 ** 53, id: -Number(ID), zero: -0 }),
    '{"safe":9007199254740991,"past":9.007199254740992e+15,"id":-7.6561198e+16,"zero":0}',
  );
});

test("a Map, a Set, a Date and an instance leave with all that they hold", () => {
  class Spot {
    x = 1.5;
  }
  const fields = {
    goods: new Map([
      ["coin", 3],
      [ID, new Set(["a", null])],
    ]),
    at: new Date(0),
    spot: new Spot(),
    own: { toJSON: () => [true, "\ud800"] },
  };
  assert.equal(
    sent(fields),
    `{"goods":{"coin":3,"${ID}":["a",null]},"at":"1970-01-01T00:00:00.000Z","spot":{"x":1.5},"own":[true,"\\ud800"]}`,
  );
});

const loop = {};
loop.again = loop;

for (const [what, value, message] of [
  ["undefined", undefined, /Invite\.to\[0\]\.id is undefined/],
  ["NaN", Number.NaN, /Invite\.to\[0\]\.id is NaN/],
  ["an infinity", -Infinity, /id is -Infinity/],
  ["a function", () => 1, /id is a function/],
  ["a symbol", Symbol("a"), /id is a symbol/],
  ["a symbol as a key", { [Symbol("a")]: 1 }, /id has a symbol/],
  ["a hole", Array(1), /id\[0\] is undefined/],
  ["an array with a named field", Object.assign([], { name: 1 }), /id is an array with named/],
  ["an invalid Date", new Date("never"), /id is an invalid Date/],
  ["a toJSON that gives nothing", { toJSON() {} }, /id is undefined/],
  ["undefined in a Map", new Map([["coin", undefined]]), /id\.coin is undefined/],
  ["undefined in a Set", new Set([undefined]), /id\[0\] is undefined/],
  ["an object as a Map's key", new Map([[{}, 1]]), /id has a key/],
  ["a rounded number as a Map's key", new Map([[Number(ID), 1]]), /id has a key/],
  ["a Map with one key twice", new Map().set(1, 1).set("1", 2), /id has the key 1 twice/],
  ["a promise", Promise.resolve(1), /id is of the type Promise/],
  ["bytes", Buffer.of(1), /id is of the type Uint8Array/],
  ["an object that holds itself", loop, /deeper than 64/],
]) {
  test(`${what} is refused by its field's name, before anything is numbered`, () => {
    const rig = new Rig().welcome();
    const saved = rig.stored;
    assert.throws(() => rig.machine.act("Invite", { to: [{ id: value }] }), message);
    assert.throws(() => rig.machine.input("Invite", { to: [{ id: value }] }), message);

    assert.equal(rig.stored, saved);
    assert.equal(rig.machine.act("Invite", {}).sequence, 1);
    assert.equal(rig.machine.input("Invite", {}), 1);
  });
}

test("the game hears why an input was passed over", () => {
  const rig = new Rig().welcome().receive(server.invalidInput(3, "Walk", "dz: There is no such field."));
  const [[{ name, sequence, type, message }]] = rig.told("error");

  assert.deepEqual([name, sequence, type], ["InvalidInputError", 3, "Walk"]);
  assert.match(message, /dz: There is no such field/);
});
