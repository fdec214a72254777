import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CHECKOUT, Studio } from "./studio.js";

const LIBRARIES = ["api", "client", "commands", "core", "protocol", "server", "store", "testkit"];
const studio = new Studio();

before(() => studio.unpack());
after(() => studio.close());

/** The library's jar that has this classifier, quoted for the shell. */
function jar(library, classifier = "") {
  const folder = join(studio.distribution, `repository/dev/seamline/seamline-${library}`);
  const [version] = readdirSync(folder);
  return `'${join(folder, version, `seamline-${library}-${version}${classifier}.jar`)}'`;
}

test("each library is a named module", async () => {
  const modules = await studio.sh(`java --list-modules -p ${LIBRARIES.map((library) => jar(library)).join(":")}`);
  assert.deepEqual(
    modules.match(/^\S*seamline[^@]*/gm),
    LIBRARIES.map((library) => `dev.seamline.${library}`),
  );
});

test("the sources hold everything, and the Javadoc only the API", async () => {
  const sources = await studio.sh(`jar tf ${jar("server", "-sources")}`);
  const javadoc = await studio.sh(`jar tf ${jar("server", "-javadoc")}`);
  assert.match(sources, /server\/edge\/gateway\/Gateways\.java/);
  assert.match(javadoc, /server\/ServerBuilder\.html/);
  assert.doesNotMatch(javadoc, /gateway/);
});

test("no test or build tool is among what runs", () => {
  const tools = /junit|assertj|jqwik|archunit|awaitility|jazzer|opentest|error_prone_core|nullaway/;
  assert.doesNotMatch(readdirSync(join(studio.distribution, "lib")).join("\n"), tools);
});

test("the command tells its version, and says so when it finds no Java", async () => {
  assert.match(await studio.sh("seamline --version"), /^Seamline \d+\.\d+\.\d+/);
  await assert.rejects(studio.sh("JAVA_HOME=$PWD seamline --version"), /needs Java 17 or newer/);
});

test("the npm package installs, imports and has types", async () => {
  const client = join(CHECKOUT, "clients/js");
  await studio.sh(`npm pack --pack-destination '${studio.home}'`, client);
  writeFileSync(join(studio.home, "package.json"), '{ "type": "module" }');
  await studio.sh("npm install --offline --no-audit --no-fund ./seamline-client-*.tgz");
  writeFileSync(
    join(studio.home, "game.ts"),
    `import { type ActionResult, SeamlineClient, Space } from "@seamline/client";

    export const mine = (client: SeamlineClient): Promise<ActionResult> => client.act("Mine");
    // @ts-expect-error An action is named by a string.
    export const wrong = (client: SeamlineClient) => client.act(7);
    console.log(typeof SeamlineClient, new Space({ width: 9, height: 9 }).move({ x: 1, y: 1, z: 0 }, 1, 0, 2).x);`,
  );

  await studio.sh(`'${client}/node_modules/.bin/tsc' --strict --module nodenext --target es2022 game.ts`);

  assert.equal(await studio.sh("node game.js"), "function 3\n");
});
