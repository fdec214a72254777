// A user's own game in a process of its own, and the webhook that it posts to.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { WebSocket } from "ws";
import { SeamlineClient } from "../../src/index.js";
import { LAUNCHER } from "./demo.js";

const SOURCE = fileURLToPath(new URL("Forge.java", import.meta.url));
export const CONSOLE_LINE = "The console is at ";
export const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("SEAMLINE_")),
);

/** The launcher builds the jars if they are stale, and its JVM says where they are. */
export function findJava() {
  const env = { ...process.env, JAVA_OPTS: "-XshowSettings:properties" };
  const { stderr } = spawnSync(LAUNCHER, ["--help"], { env, encoding: "utf8" });
  const property = (name) => stderr.split(`${name} = `)[1].split("\n")[0];
  return { java: join(property("java.home"), "bin", "java"), classPath: property("java.class.path") };
}

/** Starts Forge.java in an empty folder, for the length of one test. It has no token unless `env` gives one. */
export async function startForge(t, env = {}) {
  const shop = { status: 500, accepted: [] };
  const receiver = createServer((request, response) => {
    if (shop.status === 200) {
      shop.accepted.push(request.headers["webhook-id"]);
    }
    request.resume().on("end", () => response.writeHead(shop.status).end());
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  t.after(() => receiver.close());

  const folder = mkdtempSync(join(tmpdir(), "seamline-"));
  const { java, classPath } = findJava();
  const flags = [
    "--port=0",
    "--db=jdbc:sqlite:forge.db",
    `--webhooks=shop=http://127.0.0.1:${receiver.address().port}/`,
    `--signing-secrets=shop=whsec_${btoa("a key that only these tests use")}`,
    "--event-tries=1",
  ];
  const child = spawn(
    java,
    ["-XX:TieredStopAtLevel=1", "-cp", classPath + delimiter + dirname(SOURCE), SOURCE, ...flags],
    {
      cwd: folder,
      env: { ...PLAIN_ENV, ...env },
    },
  );
  const ended = once(child, "close");
  t.after(async () => {
    child.kill();
    await ended;
    rmSync(folder, { recursive: true });
  });

  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      if (line.startsWith(CONSOLE_LINE)) {
        resolve(new URL(line.slice(CONSOLE_LINE.length)));
      }
    });
    ended.then(() => reject(new Error(`The game did not start: ${log}`)), reject);
  });
  const enter = async (token) => {
    const client = new SeamlineClient({ url: `ws://${url.host}`, token, WebSocket });
    t.after(() => client.close());
    return { client, player: (await client.ready).player };
  };
  return { url, folder, shop, ended, join: enter, log: () => log };
}
