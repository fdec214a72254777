import assert from "node:assert/strict";
import { test } from "node:test";
import { parseJson, stringifyJson } from "../src/index.js";
import { JsonTree } from "../src/tree.js";
import { Rig, server, whole } from "./rig.js";
import { assertChanges, assertStatusChanges, seeded } from "./stories.js";

const NAMES = ["a", "b", "hp", "7", "__proto__", "constructor", '",:', "\\", "🎲", "\ufeff"];
const LEAVES = [0, 7, -1.5, 2n ** 60n, null, true, "", "]}", '","a":"', "\\", "🎲", "🎯é", "\ufeffx"];

/** A value that differs from the given one in one place, or a new one. */
function varied(value, below, depth = 0) {
  if (Array.isArray(value) && below(9) > 0) {
    const copy = [...value];
    const at = below(copy.length + 1);
    copy.splice(at, below(2), ...(below(5) > 0 ? [varied(copy[at], below, depth + 1)] : []));
    return below(20) > 0 ? copy : copy.reverse();
  }
  if (value && typeof value === "object" && (depth === 0 || below(9) > 0)) {
    const fields = new Map(Object.entries(value));
    const name = NAMES[below(NAMES.length)];
    fields.set(name, varied(fields.get(name), below, depth + 1));
    fields.delete(NAMES[below(4 * NAMES.length)]);
    return Object.fromEntries([...fields].sort(([a], [b]) => (a < b ? -1 : 1)));
  }
  return depth < 4 && below(3) > 0 ? [[], {}][below(2)] : LEAVES[below(LEAVES.length)];
}

/** A patch that keeps any letters which the texts happen to share, with no regard for JSON. */
function patchOf(base, text, below) {
  const [was, is] = [[...base], [...text]];
  const splices = [];
  let [from, to, keep] = [0, 0, 0];
  while (from < was.length || to < is.length) {
    if (was[from] === is[to]) {
      keep += was[from++].length;
      to++;
    } else {
      const skipped = below(3);
      const ahead = is.slice(to + skipped, to + skipped + 1 + below(6));
      const found = was.findIndex((_, at) => at >= from && ahead.every((letter, i) => letter === was[at + i]));
      const dropped = was.slice(from, found < 0 || ahead.length === 0 ? from + below(2) : found);
      const inserted = is.slice(to, to + skipped);
      splices.push([keep, dropped.join("").length, inserted.join("")]);
      [from, to, keep] = [from + dropped.length, to + inserted.length, 0];
    }
  }
  return [base.length, ...splices];
}

test("any patch of any JSON gives what the whole text gives, and leaves its base as it was", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const below = seeded(seed);
    let [value, tree] = [{}, JsonTree.EMPTY];
    for (let step = 0; step < 150; step++) {
      for (let changes = below(4); changes > 0; changes--) {
        value = varied(value, below);
      }
      const [base, before, text] = [tree, tree.text, stringifyJson(value)];
      const [baseLength, ...splices] = patchOf(before, text, below);
      tree = base.patched({ baseLength, splices: splices.map(([keep, drop, insert]) => ({ keep, drop, insert })) });
      tree = tree.sharing(base);

      assert.deepEqual([tree.text, tree.length, tree.value], [text, text.length, parseJson(text)], `seed ${seed}`);
      assert.deepEqual([base.text, base.value], [before, parseJson(before || "null")]);
      assertChanges(tree.changedFields(base), base.value ?? {}, tree.value);
    }
  }
});

const NOTHING = { version: 0, state: {}, balances: {}, items: {} };

function nextRecord({ version, state, balances, items }, below) {
  const next = { version: version + 1, state: varied(state, below), balances: { ...balances }, items: { ...items } };
  const asset = NAMES[below(NAMES.length)];
  next.balances = { ...balances, [asset]: below(3) };
  for (let changes = version === 0 ? 200 : below(4); changes > 0; changes--) {
    const id = `Sword/${below(300)}`;
    next.balances[id] = below(4) === 0 ? 0 : 1;
    next.items[id] = varied(items[id] ?? {}, below);
    if (below(9) === 0 || next.balances[id] === 0) {
      delete next.items[id];
    }
  }
  next.balances = Object.fromEntries(Object.entries(next.balances).filter(([, amount]) => amount > 0));
  return next;
}

/** The frames of one status, in up to four parts. */
function framesOf(base, record, series, below) {
  const json = stringifyJson;
  const [length, ...splices] = patchOf(base.version ? json(base.state) : "", json(record.state), below);
  const count = 1 + below(2) * below(4);
  const parts = Array.from({ length: count }, (_, index) => ({
    version: record.version,
    base: base.version,
    part: count === 1 ? [0] : [series, index, count],
    state: [length, ...splices.filter((_, at) => Math.floor((at * count) / splices.length) === index)],
    balances: Object.create(null),
    items: {},
  }));
  const [was, is] = [base, record].map(({ balances }) => new Map(Object.entries(balances)));
  for (const asset of new Set([...was.keys(), ...is.keys()])) {
    const [before, item] = [base, record].map(({ items }) => Object.hasOwn(items, asset) && items[asset]);
    if (item && item !== before) {
      parts[below(count)].items[asset] = patchOf(before ? json(before) : "", json(item), below);
    } else if (!item && (before || was.get(asset) !== is.get(asset))) {
      parts[below(count)].balances[asset] = is.get(asset) ?? 0;
    }
  }
  return parts.map(server.patch);
}

test("lost, repeated and reordered parts, reconnects and replaced stores give only whole records", () => {
  let shown = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const below = seeded(seed);
    const rig = new Rig().welcome();
    const kept = [];
    let [records, underWay] = [[NOTHING], []];
    rig.onNotice = (name, status) => name === "status" && kept.push([status, records[status.revision - 100]]);
    for (let series = 1; series <= 80; series++) {
      if (below(20) === 0) {
        // A restored store gives the same versions to other records.
        records = records.slice(0, below(2) === 0 ? records.length : 1 + below(records.length));
        underWay = [];
        rig.receive(server.close("RETRY")).skip(100).welcome();
      }
      const acked = rig.sent("Ack").at(-1)?.statusVersion ?? 0;
      const base = [records[acked], records.at(-1), records.at(-1), records[below(records.length)]][below(4)];
      records.push(nextRecord(records.at(-1), below));
      underWay.push(
        ...framesOf(base, records.at(-1), series, below).flatMap((part) =>
          Array([0, 1, 1, 1, 1, 2][below(6)]).fill(part),
        ),
      );
      while (underWay.length > below(3)) {
        rig.receive(...underWay.splice(below(Math.min(3, underWay.length)), 1));
      }
      rig.skip(500);
    }
    rig.receive(...framesOf(records[rig.sent("Ack").at(-1).statusVersion], records.at(-1), 81, below));

    assert.equal(kept.at(-1)[1], records.at(-1), `seed ${seed}`);
    kept.forEach(([status, { state, balances, items }], index) => {
      const data = Object.entries(status.items).map(([id, item]) => [id, item.data]);
      assert.deepEqual([status.state, { ...status.balances }, Object.fromEntries(data)], [state, balances, items]);
      assertStatusChanges(kept[index - 1]?.[0], status);
    });
    shown += kept.length;
  }
  assert.ok(shown > 200, `only ${shown} statuses were put together`);
});

test("a patch waits for its own base, and none of an earlier connection is one", () => {
  const rig = new Rig().welcome().receive(server.status(5, 1, '{"hp":1}'));
  const heal = (base) => server.patch({ version: 7, base, state: [8, [6, 1, "2"]] });
  rig.sent("Ack");

  rig.receive(heal(6));
  assert.equal(rig.sent("Ack")[0].statusVersion, 5);
  rig.receive(server.close("RETRY")).skip(100).welcome();
  rig.receive(heal(5), server.snapshot({ tick: 1, status: 5, state: [8] }));

  assert.deepEqual([rig.machine.status.state, rig.machine.snapshot], [{ hp: 1 }, null]);
  assert.equal(rig.sent("Ack").at(-1).statusVersion, 0);
});

test("each part is acknowledged at once, as far as there is no gap", () => {
  const rig = new Rig().welcome();
  const part = (index, series = 9) =>
    server.patch({ version: 3, part: [series, index, 3], state: whole(['{"a"', ":1", "}"][index]) });
  rig.sent("Ack");

  rig.receive(part(0), part(2), part(1, 8), part(1));

  const acks = rig.sent("Ack").map(({ statusVersion, series, parts }) => [statusVersion, series, parts]);
  assert.deepEqual(acks, [
    [0, 9, 1],
    [0, 9, 1],
    [0, 9, 1],
    [3, 0, 0],
  ]);
  assert.deepEqual(rig.machine.status.state, { a: 1 });
});

for (const [reason, ...patches] of [
  ["length 9, but its base has 8", { state: [9] }],
  ["past the end", { state: [8, [6, 3, ""]] }],
  ["not valid JSON", { state: [8, [6, 1, ""]] }],
  ["not valid JSON", { state: [8, [1, 6, ","]] }],
  ["its base has 0", { state: [8], items: { "Sword/2": [10] } }],
  ["different statuses", { part: [1, 0, 2], state: [8] }, { part: [1, 2, 3], state: [8] }],
]) {
  test(`a status is refused whole: ${reason}`, () => {
    const rig = new Rig().welcome().receive(server.status(5, 1, '{"hp":1}'));

    rig.receive(...patches.map((patch) => server.patch({ version: 6, base: 5, balances: { coin: 2 }, ...patch })));

    assert.match(rig.told("closed")[0][0].message, new RegExp(reason));
    assert.deepEqual([rig.machine.status.state, rig.machine.status.balances.coin], [{ hp: 1 }, 1]);
  });
}

test("the elements of a list that only moved stay the same objects", () => {
  const json = '{"log":[{"a":1,"b":0},{"a":2,"b":0},{"a":3,"b":0}]}';
  const rig = new Rig().welcome().receive(server.status(5, 1, json));
  const before = rig.machine.status.state.log;

  rig.receive(server.patch({ version: 6, base: 5, state: [json.length, [8, 14, ""], [27, 0, ',{"a":4,"b":0}']] }));

  const { log } = rig.machine.status.state;
  assert.deepEqual(log, [...before.slice(1), { a: 4, b: 0 }]);
  assert.ok(log[0] === before[1] && log[1] === before[2]);
});

test("a game cannot change what later statuses share, and can copy a status", () => {
  const { status } = new Rig().welcome().receive(server.status(5, 1, '{"log":[1]}')).machine;

  assert.throws(() => status.state.log.push(2), TypeError);
  assert.throws(() => Object.assign(status.balances, { coin: 2 }), TypeError);
  assert.throws(() => Object.assign(status.items["Sword/1"].data, { edge: 9 }), TypeError);
  assert.deepEqual(structuredClone(status).items, { "Sword/1": { type: "Sword", data: { edge: 3 } } });
});

test("mana that comes back each tick costs no parsing and no copy of 60 KB of state and 1,000 items", (t) => {
  const quests = Array.from({ length: 600 }, (_, id) => ({ id, note: "x".repeat(84) }));
  const json = JSON.stringify({ hero: { mana: 100, quests }, name: "Ada" });
  const items = Object.fromEntries(Array.from({ length: 1000 }, (_, id) => [`Sword/${id}`, whole('{"edge":3}')]));
  const mana = (tick) => [json.length, [json.indexOf("100"), 3, `${100 + tick}`]];
  const rig = new Rig().welcome().receive(server.patch({ version: 1, state: whole(json), items }));
  const first = { ...rig.machine.status };
  const play = (tick) => {
    const base = tick < 4 || tick % 10 === 0 ? { status: tick - 1 } : { baseAge: 2 };
    rig.receive(server.snapshot({ tick, ...base, state: mana(tick) }));
    rig.receive(server.patch({ version: tick, base: tick - 1, state: mana(tick) }));
  };
  play(2);
  const parse = t.mock.method(JSON, "parse");

  for (let tick = 3; tick < 103; tick++) {
    play(tick);
    const { status, snapshot } = rig.machine;
    for (const { state, changedFields } of [status, snapshot]) {
      assert.deepEqual([state.hero.mana, changedFields], [100 + tick, ["hero"]]);
      assert.ok(state.hero.quests === first.state.hero.quests);
    }
    assert.ok(status.items === first.items && status.balances === first.balances);
  }

  assert.ok(parse.mock.calls.reduce((chars, call) => chars + call.arguments[0].length, 0) < 100 * 50);
  assert.equal(first.state.hero.mana, 100);
});

test("a lock comes and goes as a change of its item, whose data stays the same object", () => {
  const rig = new Rig().welcome().receive(server.status(5, 1));
  const { data } = rig.machine.status.items["Sword/1"];
  const patch = { state: [2], items: { "Sword/1": [10] } };

  const locked = rig.receive(server.patch({ ...patch, version: 6, base: 5, locked: ["Sword/1"] })).machine.status;
  const unlocked = rig.receive(server.patch({ ...patch, version: 7, base: 6 })).machine.status;

  assert.deepEqual([locked.items["Sword/1"].locked, unlocked.items["Sword/1"].locked], [true, undefined]);
  assert.deepEqual([locked.changedItems, unlocked.changedItems, locked.changedAssets], [["Sword/1"], ["Sword/1"], []]);
  assert.equal(locked.items["Sword/1"].data, data);
});
