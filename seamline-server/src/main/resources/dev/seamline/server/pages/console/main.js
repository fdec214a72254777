// Signs the operator in, and shows the view that the address names.
import { access, call, hasToken, keepToken, watch } from "./api.js";
import { showAudit } from "./audit.js";
import { showCharts } from "./charts.js";
import { showContent } from "./content.js";
import { byId, element, inputById, setText } from "./dom.js";
import { showEntity } from "./entity.js";
import { showItems } from "./items.js";
import { showMap } from "./map.js";
import { showNodes } from "./nodes.js";
import { showSearch } from "./search.js";
import { link } from "./text.js";
import { countOf, showTrouble } from "./trouble.js";

/** @import { About, Visit } from "./types.js" */

const TROUBLE_MS = 10_000;

/** @type {Record<string, {title: string, under?: string, show: (visit: Visit) => Node[] | Promise<Node[]>}>} */
const VIEWS = {
  map: { title: "Map", show: showMap },
  nodes: { title: "Nodes", show: showNodes },
  charts: { title: "Charts", show: showCharts },
  players: { title: "Players", show: showSearch },
  entity: { title: "Entity", under: "players", show: showEntity },
  items: { title: "Items", show: showItems },
  content: { title: "Content", show: showContent },
  stuck: { title: "Stuck", show: showTrouble },
  audit: { title: "Audit", show: showAudit },
  playground: {
    title: "Playground",
    show: async (visit) => (await import("/console/playground/playground.js")).showPlayground(visit),
  },
};

/** @type {About | null} */
let about = null;
let session = new AbortController();
let visit = new AbortController();

async function signIn() {
  try {
    about = /** @type {About} */ (await call("GET", "about"));
  } catch (error) {
    askForToken(/** @type {Error} */ (error).message);
    return;
  }
  session.abort();
  session = new AbortController();
  byId("login").hidden = true;
  byId("frame").hidden = false;
  setText("game", about.game);
  setText("access", about.mayWrite ? "" : "Read only");
  const { mayPlay } = about;
  const offered = Object.keys(VIEWS).filter((name) => !VIEWS[name].under && (name !== "playground" || mayPlay));
  byId("views").replaceChildren(
    ...offered.map((name) => Object.assign(link(name, VIEWS[name].title), { id: `to-${name}` })),
  );
  byId("to-stuck").append(Object.assign(element("span", "badge warn"), { id: "stuck-count" }));
  watch("trouble", TROUBLE_MS, session.signal, (trouble) => setText("stuck-count", countOf(trouble)));
  await showView();
}

/** @param {string} reason */
function askForToken(reason) {
  about = null;
  session.abort();
  visit.abort();
  byId("view").replaceChildren();
  byId("frame").hidden = true;
  byId("login").hidden = false;
  setText("refusal", reason);
  byId("token").focus();
}

async function showView() {
  if (about === null) {
    return;
  }
  const [, asked = "", argument = ""] = location.hash.split("/");
  const name = Object.hasOwn(VIEWS, asked) && (asked !== "playground" || about.mayPlay) ? asked : "map";
  const { title, under = name, show } = VIEWS[name];
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.title = `${title} · ${about.game} · Seamline`;
  for (const item of Array.from(byId("views").children)) {
    item.ariaCurrent = item.id === `to-${under}` ? "page" : null;
  }
  const parts = await show({ about, argument: decoded(argument), signal });
  if (!signal.aborted) {
    Object.assign(byId("view"), { className: name, scrollTop: 0 }).replaceChildren(...parts);
  }
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** A token in the address is moved out of it, so that it is not passed on with a link. */
function takeToken() {
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  if (token) {
    keepToken(token);
    history.replaceState(null, "", "#/map");
  }
  return Boolean(token);
}

access.addEventListener("refused", (event) => {
  keepToken(null);
  askForToken(/** @type {CustomEvent<string>} */ (event).detail);
});
addEventListener("hashchange", () => (takeToken() ? signIn() : showView()));
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  keepToken(inputById("token").value.trim());
  inputById("token").value = "";
  signIn();
});
byId("logout").addEventListener("click", () => {
  keepToken(null);
  location.reload();
});

if (takeToken() || hasToken()) {
  signIn();
} else {
  askForToken("");
}
