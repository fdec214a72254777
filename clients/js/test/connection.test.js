import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { SeamlineClient } from "../src/index.js";
import { pluck, Rig, server } from "./rig.js";

test("the hello is repeated, and nothing else is sent before the welcome", () => {
  const rig = new Rig();
  rig.machine.connected();
  rig.machine.act("Drink", {});
  rig.receive(server.status(1, 5)).skip(600);
  assert.deepEqual(pluck(rig.frames, "frame"), ["Hello", "Hello", "Hello"]);
  assert.equal(rig.machine.status, null);
  rig.receive(server.welcome(), server.welcome());
  assert.deepEqual([rig.sent("Act").length, rig.told("connected").length], [1, 1]);
});

test("a silent connection is replaced, and the next resumes the session and resends", () => {
  const rig = new Rig().welcome({ session: 7 });
  rig.machine.act("Drink", {});
  rig.isAlive = false;
  assert.deepEqual(rig.skip(3000).connects, [0, 3000]);
  rig.frames = [];
  rig.welcome({ session: 7 });
  const [hello] = rig.sent("Hello");
  assert.deepEqual([hello.session, hello.attempt, rig.sent("Act").length], [7, 2, 1]);
});

test("failed connections back off", () => {
  const rig = new Rig();
  while (rig.connects.length < 9) {
    rig.machine.disconnected("refused");
    const count = rig.connects.length;
    while (rig.connects.length === count) {
      rig.skip(rig.connects.length === 1 ? 0 : 100);
    }
  }
  const waits = rig.connects.slice(1).map((atMs, i) => atMs - rig.connects[i]);
  assert.deepEqual(waits, [0, 100, 200, 400, 800, 1600, 3200, 3200]);
});

test("in a long outage, a try that the browser holds back is waited for, and counts as the backoff", () => {
  const rig = new Rig();
  rig.isAlive = false;
  for (let tries = 0; tries < 8; tries++) {
    rig.machine.disconnected("refused");
    rig.skip(tries === 0 ? 0 : Math.min(3200, 50 * 2 ** tries));
  }
  assert.equal(rig.connects.at(-1), rig.nowMs);

  assert.equal(rig.skip(5000).told("disconnected").length, 8);
  rig.machine.disconnected("refused");
  assert.equal(rig.skip(0).connects.at(-1), rig.nowMs);
});

test("UNAVAILABLE waits long, and a welcome for another session ends this one", () => {
  const rig = new Rig().welcome({ session: 7 });
  assert.deepEqual(rig.receive(server.close("UNAVAILABLE")).skip(3200).connects, [0, 3200]);
  assert.equal(rig.welcome({ session: 9 }).told("sessionExpired").length, 1);
});

test("REPLACED, UNAUTHORIZED and a malformed message stop the client", () => {
  const endings = {
    REPLACED: server.close("REPLACED"),
    UNAUTHORIZED: server.close("UNAUTHORIZED"),
    PROTOCOL_ERROR: Uint8Array.of(...server.status(1, 5), 0xff),
  };
  for (const [code, message] of Object.entries(endings)) {
    const rig = new Rig().welcome().receive(message).skip(60_000);
    assert.deepEqual([rig.told("closed")[0][0].code, rig.connects, rig.machine.status], [code, [0], null]);
  }
});

test("a kicked session gets the answers that it is owed, also unwelcomed, and is not resumed again", () => {
  const first = new Rig().welcome();
  first.machine.act("Earn", {});
  first.machine.act("Earn", {});
  const rig = new Rig({}, first.stored);
  rig.machine.connected();
  rig.receive(server.answer(1), server.close("KICKED", "Cool down.")).skip(60_000);

  const [[{ code, reason }]] = rig.told("closed");
  assert.deepEqual([code, reason, rig.connects], ["KICKED", "Cool down.", [0]]);
  assert.deepEqual(
    rig.told("answer").map(([, { outcome }]) => outcome),
    ["APPLIED", "EXPIRED"],
  );
  assert.equal(new Rig({}, rig.stored).welcome().sent("Hello")[0].session, 0);
});

test("a refused login stops the client with the game's reason, and keeps its saved actions", () => {
  const first = new Rig().welcome();
  first.machine.act("Earn", {});
  const rig = new Rig({}, first.stored);
  rig.machine.connected();
  rig.receive(server.close("LOGIN_REFUSED", "Banned until May.")).skip(60_000);

  const [[{ code, reason }]] = rig.told("closed");
  assert.deepEqual([code, reason, rig.connects], ["LOGIN_REFUSED", "Banned until May.", [0]]);
  assert.equal(new Rig({}, rig.stored).machine.unanswered.length, 1);
});

/** A client on sockets that the test plays the server on. */
function clientOnFakeSockets(t, url, token = "ada") {
  const sockets = [];
  class FakeSocket extends EventTarget {
    constructor(url) {
      super();
      this.url = url;
      sockets.push(this);
    }
    sent = "";
    send(message) {
      this.sent += new TextDecoder().decode(message);
    }
    close() {
      this.isClosed = true;
    }
    say(...messages) {
      if (!this.isOpen) {
        this.isOpen = true;
        this.dispatchEvent(new Event("open"));
      }
      for (const message of messages) {
        this.dispatchEvent(new MessageEvent("message", { data: message.buffer }));
      }
    }
  }
  const client = new SeamlineClient({ url, token, WebSocket: FakeSocket });
  t.after(() => client.close());
  return { client, sockets };
}

test("MOVED is followed once, never from wss to ws, and the old socket is ignored", (t) => {
  const { client, sockets } = clientOnFakeSockets(t, ["wss://a.test", "wss://b.test/game"]);
  for (const last of [server.close("MOVED", "wss://c.test"), server.close("MOVED", "ws://d.test")]) {
    sockets.at(-1).say(server.welcome(), server.pong(), last);
  }
  assert.deepEqual(pluck(sockets, "url"), ["wss://a.test/ws", "wss://c.test/ws", "wss://b.test/game"]);
  sockets[2].say(server.welcome());
  sockets[0].say(server.close("REPLACED"));
  assert.equal(client.isConnected, true);
});

test("the old server's snapshots are shown until the new one answers", (t) => {
  const { client, sockets } = clientOnFakeSockets(t, ["ws://a.test", "ws://b.test"]);
  sockets[0].say(server.welcome(), server.pong(), server.close("MOVED", "ws://b.test"), server.snapshot({ tick: 5 }));
  assert.deepEqual([client.snapshot.tick, sockets[0].isClosed], [5, undefined]);
  sockets[1].say(server.welcome(), server.pong());
  sockets[0].say(server.snapshot({ tick: 6 }));
  assert.deepEqual([client.snapshot.tick, sockets[0].isClosed], [5, true]);
  sockets[1].say(server.close("RETRY"));
  assert.equal(sockets[2].url, "ws://a.test/ws");
});

/** Opens the socket with this number once the client has made it, and lets the token source answer. */
async function opened(sockets, number) {
  while (!sockets[number]) {
    await setImmediate();
  }
  sockets[number].say();
  await setImmediate();
  return sockets[number];
}

test("a token source is asked at each connection, and once more after a refusal", async (t) => {
  const questions = [];
  const token = async ({ refused }) => {
    questions.push(refused);
    assert.notEqual(questions.length, 2, "the identity service is down");
    return `token-${questions.length}`;
  };
  const { client, sockets } = clientOnFakeSockets(t, "ws://a.test", token);
  const closed = new Promise((resolve) => client.on("closed", resolve));
  (await opened(sockets, 0)).say(server.close("UNAUTHORIZED"));
  await opened(sockets, 1);
  (await opened(sockets, 2)).say(server.welcome(), server.pong(), server.close("RETRY"));
  (await opened(sockets, 3)).say(server.close("UNAUTHORIZED"));
  (await opened(sockets, 4)).say(server.close("UNAUTHORIZED"));

  assert.equal((await closed).code, "UNAUTHORIZED");
  assert.deepEqual(questions, [false, true, true, false, true]);
  assert.deepEqual(
    sockets.map(({ sent }) => sent.match(/token-\d/)?.[0]),
    ["token-1", undefined, "token-3", "token-4", "token-5"],
  );
});

test("a slow token serves the next connection, and an erased player gets no other", async (t) => {
  const answers = [];
  const { client, sockets } = clientOnFakeSockets(t, "ws://a.test", () => new Promise((give) => answers.push(give)));
  (await opened(sockets, 0)).dispatchEvent(new Event("close"));
  answers[0]("slow");
  const second = await opened(sockets, 1);
  assert.deepEqual([sockets[0].sent, second.sent.includes("slow"), answers.length], ["", true, 1]);

  second.say(server.welcome(), server.close("UNAUTHORIZED"));
  assert.throws(() => client.submit("Drink"), /UNAUTHORIZED/);
});

test("a listener that throws is logged, and harms no other", (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const { client, sockets } = clientOnFakeSockets(t, "ws://a.test");
  const coins = [];
  client.on("status", () => assert.fail("on purpose"));
  const stop = client.on("status", (status) => coins.push(status.balances.coin));
  sockets[0].say(server.welcome(), server.status(1, 5));
  stop();
  sockets[0].say(server.status(2, 6));
  assert.deepEqual([coins, logged.mock.callCount()], [[5], 2]);
});

test("a wrong URL or a missing WebSocket is named", () => {
  assert.throws(() => new SeamlineClient({ url: "http://a.test", token: "", WebSocket: class {} }), /ws:\/\/HOST/);
  assert.throws(() => new SeamlineClient({ url: "ws://a.test", token: "", WebSocket: null }), /option WebSocket/);
});
