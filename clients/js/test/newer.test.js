import assert from "node:assert/strict";
import { test } from "node:test";
import { OutcomeUnknownError } from "../src/index.js";
import { pluck, Rig, server } from "./rig.js";

test("an unknown outcome ends its action as unknown, and frees the window", async () => {
  const rig = new Rig().welcome({ window: 1 });
  const first = rig.machine.act("Buy", {});
  const second = rig.machine.act("Buy", {});

  rig.receive(server.answer(1, 99));

  await assert.rejects(first.result, (error) => error instanceof OutcomeUnknownError && /99/.test(error.message));
  assert.equal(rig.told("error")[0][0].action, first);
  assert.deepEqual(rig.told("answer"), []);
  assert.deepEqual(rig.machine.unanswered, [second]);
  assert.deepEqual(pluck(rig.sent("Act"), "sequence"), [1, 2]);
});

test("after an unknown close code the session resumes with its actions", async () => {
  const rig = new Rig().welcome();
  const action = rig.machine.act("Buy", {});

  rig.receive(server.close(99)).skip(3200).welcome().receive(server.answer(1));

  assert.equal(rig.sent("Hello").at(-1).session, 7);
  assert.equal((await action.result).applied, true);
});
