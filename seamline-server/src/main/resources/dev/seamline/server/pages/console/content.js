// The versions of the game's content, and which one each node runs.
import { call, path, watch } from "./api.js";
import { element } from "./dom.js";
import { button, card, confirmed, fill, heading, note, slot, table, toast } from "./parts.js";
import { badge, nodeChip, plain, time } from "./text.js";

/** @import { Visit } from "./types.js" */
/** @typedef {{number: number, digest: string, shipped: boolean, note: string, atMs: number}} Version */
/** @typedef {{current: number, versions: Version[], nodes: {node: number, version: number}[]}} Overview */

const CONTENT_MS = 2000;

/** @param {Visit} visit */
export function showContent({ about, signal }) {
  const view = slot("stack");
  const refresh = watch("content", CONTENT_MS, signal, (/** @type {Overview} */ { current, versions, nodes }) => {
    if (current === 0) {
      fill(view, note("The game has no content files."));
      return;
    }
    const running = nodes.map(({ node, version }) => [
      nodeChip(node),
      version,
      version === current ? badge("good", "current") : badge("warn", "behind: still reading, or see Stuck"),
    ]);
    const published = versions.map((version) => [
      version.number,
      time(version.atMs),
      version.shipped ? "shipped" : "by hand",
      plain(version.note),
      element("code", "dim", version.digest),
      version.number === current ? badge("good", "current") : about.mayWrite ? restoreButton(version, refresh) : "",
    ]);
    fill(
      view,
      card("Nodes", table(["Node", "#Version", "State"], running, "No node runs.")),
      card("Versions", table(["#Version", "Published", "How", "Note", "Digest", ""], published, "")),
    );
  });
  return [heading("Content", note("A new version is published with the command line or the HTTP API.")), view];
}

/**
 * @param {Version} version
 * @param {() => unknown} refresh
 */
function restoreButton({ number }, refresh) {
  const restore = button("Restore", "", async () => {
    const details = element(
      "p",
      "",
      "Its files are published again under the next number, and every node takes them up.",
    );
    if (await confirmed(`Restore version ${number}?`, "Restore", details)) {
      const { version } = await call("POST", path`content/versions/${String(number)}/restore`);
      toast("good", `Version ${version} has the files of version ${number}.`);
      refresh();
    }
  });
  restore.ariaLabel = `Restore version ${number}`;
  return restore;
}
