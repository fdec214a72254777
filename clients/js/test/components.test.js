import assert from "node:assert/strict";
import { test } from "node:test";
import { bodyOf } from "../src/trail.js";
import { Rig, server, whole } from "./rig.js";

const TEXT = '{"hp":9,"#Rank":{"title":"bronze"},"#Quests":{"done":1}}';

test("a status has the components apart from the state, and each stays the same object until it changes", () => {
  const rig = new Rig().welcome().receive(server.patch({ version: 1, state: whole(TEXT) }));
  const first = rig.machine.status;
  rig.receive(server.patch({ version: 2, base: 1, state: [TEXT.length, [TEXT.length - 3, 1, "2"]] }));
  const second = rig.machine.status;
  rig.receive(server.patch({ version: 3, base: 2, state: [TEXT.length, [6, 1, "8"]] }));
  const third = rig.machine.status;

  assert.deepEqual(first.state, { hp: 9 });
  assert.deepEqual([first.changedFields, first.changedComponents], [["hp"], ["Quests", "Rank"]]);
  assert.deepEqual(second.components, { Rank: { title: "bronze" }, Quests: { done: 2 } });
  assert.deepEqual([second.changedFields, second.changedComponents], [[], ["Quests"]]);
  assert.equal(second.state, first.state);
  assert.equal(second.components.Rank, first.components.Rank);
  assert.deepEqual([third.state, third.changedComponents], [{ hp: 8 }, []]);
  assert.equal(third.components, second.components);
});

test("a snapshot has them too, and a body its public ones with or without a view", () => {
  const { snapshot } = new Rig().welcome().receive(server.snapshot({ tick: 1, state: whole(TEXT) })).machine;
  assert.deepEqual([snapshot.state, snapshot.components.Quests], [{ hp: 9 }, { done: 1 }]);

  const shown = ["", '{"hp":9}', '{"#Rank":{}}', '{"hp":9,"#Rank":{}}'].map((viewJson) => {
    const { view, components } = bodyOf({ id: "Wolf/1", viewJson });
    return [view, components];
  });
  assert.deepEqual(shown, [
    [null, {}],
    [{ hp: 9 }, {}],
    [null, { Rank: {} }],
    [{ hp: 9 }, { Rank: {} }],
  ]);
});
