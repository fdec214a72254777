import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { WebSocket } from "ws";
import { ByteReader } from "../../src/bytes.js";
import { readFrames } from "../../src/frames.js";
import { SeamlineClient } from "../../src/index.js";
import { assertChanges, assertStatusChanges, seeded } from "../stories.js";
import { until } from "./demo.js";
import { CONSOLE_LINE, findJava, PLAIN_ENV } from "./forge.js";

const CLOSE = 0x47;

/** Runs Saga.java on one store, for the length of one test. */
function saga(t) {
  const folder = mkdtempSync(join(tmpdir(), "seamline-"));
  const { java, classPath } = findJava();
  const args = [
    "-XX:TieredStopAtLevel=1",
    "-cp",
    classPath,
    fileURLToPath(new URL("Saga.java", import.meta.url)),
    "--port=0",
  ];
  const server = {
    async start() {
      const child = spawn(java, args, { cwd: folder, env: PLAIN_ENV, stdio: ["ignore", "pipe", "inherit"] });
      const ended = once(child, "close");
      server.crash = () => child.kill("SIGKILL") && ended;
      for await (const line of createInterface(child.stdout)) {
        if (line.startsWith(CONSOLE_LINE)) {
          server.url = `ws://${new URL(line.slice(CONSOLE_LINE.length)).host}/ws`;
          return;
        }
      }
      throw new Error("The game did not start");
    },
  };
  t.after(async () => {
    await server.crash();
    rmSync(folder, { recursive: true });
  });
  return server;
}

function* framesIn(message) {
  for (let at = 0; at < message.length; ) {
    const fields = message[at] === CLOSE ? message.subarray(at) : new ByteReader(message.subarray(at + 1)).bytes("it");
    const end = fields.byteOffset - message.byteOffset + fields.length;
    yield message.slice(at, end);
    at = end;
  }
}

/** A socket to wherever the server is now, which loses, repeats and delays single frames from it. */
const faulty = (server, below, line) =>
  class extends WebSocket {
    constructor() {
      super(server.url);
      line.cut = () => this.terminate();
    }

    addEventListener(type, listener) {
      const disturb = ({ data }) => {
        for (const frame of framesIn(new Uint8Array(data))) {
          line.statuses.push(...readFrames(frame).filter((read) => read.frame === "Status"));
          for (const delayMs of [[], [0, 150], [below(200)]][below(30)] ?? [0]) {
            setTimeout(() => listener({ data: frame.buffer }), delayMs);
          }
        }
      };
      super.addEventListener(type, type === "message" ? disturb : listener);
    }
  };

/** Java's `String.hashCode`. */
const hashOf = (texts) =>
  texts
    .join("")
    .split("")
    .reduce((hash, unit) => (Math.imul(hash, 31) + unit.charCodeAt(0)) | 0, 0);

function assertWhole({ mana, quests, diary, stateHash, lowMana }) {
  assert.equal(mana + lowMana, 0);
  assert.equal(
    hashOf([...Object.entries(quests).map(([name, { stage, note }]) => name + stage + note), ...diary]),
    stateHash,
  );
}

function assertWholeStatus({ state, balances, items }) {
  assertWhole(state);
  const blades = Object.entries(items).map(([id, { data }]) => id + data.edge + data.rune);
  assert.equal(hashOf([...Object.entries(balances).flat(), ...blades]), state.walletHash);
}

test("a large character stays whole through lost frames, cut connections, handoffs and a crash", {
  timeout: 240_000,
}, async (t) => {
  const server = saga(t);
  await server.start();
  const players = [1, 2].map((seed) => {
    const line = { statuses: [] };
    const client = new SeamlineClient({
      url: server.url,
      token: `hero${seed}`,
      WebSocket: faulty(server, seeded(seed), line),
      checking: "RESEND",
    });
    t.after(() => client.close());
    const player = { client, line, below: seeded(seed + 10), statuses: [], snapshots: [] };
    client.on("status", (status) => player.statuses.push(status));
    client.on("snapshot", (snapshot) => player.snapshots.push(snapshot));
    return player;
  });
  const act = async (client, type, fields) => {
    const answer = await client.act(type, fields);
    assert.ok(answer.applied, answer.reason);
  };
  const play = async ({ client, line, below }, steps, least) => {
    for (let step = 0; step < steps; step++) {
      await act(client, "Live", { seed: below(1e9), changes: Math.max(least, step % 9 === 8 ? 600 : 1 + below(4)) });
      if (step % 5 === 4) {
        await act(client, "Travel", { to: { x: below(120), y: below(80), z: 0 } });
      }
      if (step % 12 === 11) {
        line.cut();
      }
    }
  };

  // A quick run of journeys may end within a body's minimum stay, and so never be handed off.
  const handOff = async ({ client }) => {
    await until("a snapshot", () => client.snapshot);
    const { epoch } = client.snapshot;
    for (let leg = 0; client.snapshot.epoch === epoch; leg++) {
      await act(client, "Travel", { to: leg % 2 === 0 ? { x: 1, y: 1, z: 0 } : { x: 119, y: 79, z: 0 } });
      const { tick } = client.snapshot;
      await until("a handoff, or a stay", () => client.snapshot.epoch !== epoch || client.snapshot.tick > tick + 40);
    }
  };

  await Promise.all(players.map((player) => play(player, 6, 600)));
  await Promise.all(players.map(handOff));
  await Promise.all(players.map((player) => play(player, 25, 0)));
  await server.crash();
  await server.start();
  await Promise.all(players.map((player) => play(player, 25, 0).then(() => handOff(player))));

  for (const { client } of players) {
    await until("status and snapshot agree", () => client.status.state.stateHash === client.snapshot.state.stateHash);
    client.close();
  }
  // Only now, so that this also shows that nothing which the game kept has changed since.
  for (const { client, line, statuses, snapshots } of players) {
    statuses.forEach((status, index) => {
      assertWholeStatus(status);
      assertStatusChanges(statuses[index - 1], status);
    });
    snapshots.forEach(({ state, changedFields }, index) => {
      assertWhole(state);
      assertChanges(changedFields, snapshots[index - 1]?.state, state);
    });
    assert.ok(JSON.stringify(client.status.state).length > 60_000 && Object.keys(client.status.items).length > 1000);
    assert.ok(new Set(snapshots.map(({ epoch }) => epoch)).size > 2);
    assert.ok(line.statuses.some(({ baseVersion, part }) => baseVersion > 0 && part.count > 1));
    t.diagnostic(`${statuses.length} statuses from ${line.statuses.length} frames, and ${snapshots.length} snapshots`);
  }
});
