// A client for any game: it joins as a guest, and sends whatever the game's records allow.
import { call } from "/console/api.js";
import { element } from "/console/dom.js";
import { recordForm } from "/console/forms.js";
import { walletTable } from "/console/goods.js";
import { button, card, choice, fill, form, heading, input, note } from "/console/parts.js";
import { badge, entityLink, nodeChip, place, plain, prettyJson, time } from "/console/text.js";
import { SeamlineClient } from "/sdk/index.js";
import { contentCard } from "./content.js";
import { stage } from "./stage.js";
import { axesOf, walkWithKeys } from "./walking.js";

/** @import { About, Visit } from "/console/types.js" */
/** @import { Body } from "/sdk/index.js" */
/** @import { Form } from "/console/forms.js" */

const GUEST_KEY = "seamline-playground-guest";
const LOG_ROWS = 200;

/**
 * It outlives the view, so that the guest stays in the game while its ledger or the map is looked at.
 *
 * @type {Playground | undefined}
 */
let playground;

/** @param {Visit} visit */
export async function showPlayground({ about, signal }) {
  playground ??= new Playground(about);
  try {
    return playground.parts(await call("GET", "playground"), signal);
  } catch (error) {
    return [heading("Playground"), note(/** @type {Error} */ (error).message)];
  }
}

class Playground {
  #about;
  #stage;
  /** @type {SeamlineClient | null} */
  #client = null;
  #presence = element("div", "row");
  #where = element("span", "dim");
  #state = element("div", "");
  #wallet = element("div", "");
  #log = element("ol", "log");
  /** A busy world has so many that they would bury the answers. */
  #withSignals = input("Signals too", { type: "checkbox" });
  #records = element("div", "");
  #walkWith = choice("The input that the keys send", []);
  /** @type {Map<string, (dx: number, dy: number) => object>} */
  #steps = new Map();
  #offered = "";

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#stage = stage(
      about,
      () => this.#client,
      (body) => this.#pick(body),
    );
    const guest = sessionStorage.getItem(GUEST_KEY);
    if (guest === null) {
      this.#leave();
    } else {
      this.#join(guest);
    }
  }

  /**
   * @param {{inputs: Form[], actions: Form[]}} forms
   * @param {AbortSignal} signal
   */
  parts(forms, signal) {
    this.#offer(forms);
    walkWithKeys(this.#about.tickMs, signal, (dx, dy) => {
      const step = this.#steps.get(this.#walkWith.value);
      try {
        if (step) {
          this.#client?.input(this.#walkWith.value, step(dx, dy));
        }
      } catch (error) {
        this.#tell(badge("bad", "not sent"), this.#walkWith.value, /** @type {Error} */ (error).message);
      }
    });
    const keys = this.#steps.size > 0 ? [element("span", "dim", "WASD sends"), this.#walkWith] : [];
    const world = card("World", element("div", "tools", this.#where, ...keys), this.#stage.canvas);
    const own = element("div", "halves", card("State", this.#state), card("Wallet", this.#wallet));
    const heard = card("Heard", element("label", "tools dim", this.#withSignals, "Signals too"), this.#log);
    const read = (/** @type {string} */ name, /** @type {number | undefined} */ version) =>
      this.#joined.content(name, version);
    const content = this.#about.publicContent.length > 0 ? contentCard(this.#about.publicContent, read) : "";
    const sending = element("div", "sending", card("Send", this.#records), heard);
    return [
      heading("Playground", note("Development only."), this.#presence),
      element("div", "overview", element("div", "stack", world, own, content), sending),
    ];
  }

  /**
   * What was typed stays, unless a restart has changed the records.
   *
   * @param {{inputs: Form[], actions: Form[]}} forms
   */
  #offer(forms) {
    if (this.#offered === JSON.stringify(forms)) {
      return;
    }
    this.#offered = JSON.stringify(forms);
    this.#steps.clear();
    const actions = forms.actions.map((record) => recordForm(record, (fields) => this.#act(record.type, fields)).node);
    const inputs = forms.inputs.map((record) => {
      const { node, read } = recordForm(record, (fields) => this.#input(record.type, fields));
      const [x, y] = axesOf(record);
      if (x) {
        this.#steps.set(record.type, (dx, dy) => ({ ...read(), [x]: dx, [y]: dy }));
      }
      return node;
    });
    this.#walkWith.replaceChildren(...[...this.#steps.keys()].map((type) => new Option(type)));
    this.#records.replaceChildren(
      note(actions.length > 0 ? "Actions" : "The game has no actions."),
      ...actions,
      note(inputs.length > 0 ? "Inputs" : "The game has no inputs."),
      ...inputs,
    );
  }

  /** @param {string} guest */
  #join(guest) {
    sessionStorage.setItem(GUEST_KEY, guest);
    const url = location.origin.replace("http", "ws");
    const client = new SeamlineClient({ url, token: guest, storageKey: `${GUEST_KEY}:${guest}` });
    this.#client = client;
    const leave = button("Leave", "", () => client.close());
    this.#presence.replaceChildren(badge("warn", "connecting"), leave);
    client.on("connected", ({ player }) => {
      this.#presence.replaceChildren(badge("good", "playing"), entityLink(player), leave);
      // If the call fails, so has the connection, and the next one asks again.
      call("GET", "playground").then(
        (forms) => this.#offer(forms),
        () => {},
      );
    });
    client.on("disconnected", () => this.#presence.replaceChildren(badge("warn", "reconnecting"), leave));
    client.on("closed", ({ message }) => {
      this.#tell(badge("dim", "left"), "", message);
      this.#leave();
    });
    client.on("status", (status) => {
      fill(this.#wallet, walletTable(status));
      this.#showOwn(client.snapshot ?? status);
    });
    client.on("snapshot", ({ self, space, state, components, node }) => {
      this.#showOwn({ state, components });
      fill(this.#where, plain(self ? `${place({ ...self, space })} on ` : ""), nodeChip(node));
      this.#stage.redraw();
    });
    client.on("answer", ({ type }, { applied, outcome, reason, value }) =>
      this.#tell(badge(applied ? "good" : "bad", outcome), type, reason, value),
    );
    client.on("error", ({ message }) => this.#tell(badge("bad", "error"), "", message));
    client.on("content", (version) => this.#tell(badge("dim", "content"), `Version ${version}`, ""));
    client.on("event", ({ type, data }) => this.#tell(badge("warn", "event"), type, "", data));
    client.on("signal", ({ from, type, data }) => {
      if (this.#withSignals.checked) {
        this.#tell(badge("dim", "signal"), type, `From ${from}`, data);
      }
    });
  }

  /** @param {{state: unknown, components: object}} own */
  #showOwn({ state, components }) {
    const named = Object.entries(components).flatMap(([name, value]) => [
      element("p", "", element("b", "", plain(name))),
      prettyJson(value),
    ]);
    fill(this.#state, prettyJson(state), ...named);
  }

  #leave() {
    const name = input("Guest", {
      value: sessionStorage.getItem(GUEST_KEY) ?? "guest",
      required: true,
      maxLength: 200,
    });
    name.title = "The same text is the same player. Open another tab for a second one.";
    this.#client = null;
    sessionStorage.removeItem(GUEST_KEY);
    const join = form("row", () => this.#join(name.value), name, element("button", "primary", "Join as a guest"));
    this.#presence.replaceChildren(join);
    fill(this.#where);
    fill(this.#state, note("Nobody is playing."));
    fill(this.#wallet, note("Nobody is playing."));
    this.#stage.redraw();
  }

  get #joined() {
    if (this.#client === null) {
      throw new Error("Join as a guest first.");
    }
    return this.#client;
  }

  /** @type {(type: string, fields: object) => void} */
  #act(type, fields) {
    // It rejects only if the guest leaves first, and is then answered at the next join.
    this.#joined.submit(type, fields).result.catch(() => {});
  }

  /** @type {(type: string, fields: object) => void} */
  #input(type, fields) {
    const isSent = this.#joined.input(type, fields) > 0;
    this.#tell(badge("dim", isSent ? "input" : "dropped"), type, "", fields);
  }

  /** @param {Body} body */
  #pick({ id, view, components }) {
    for (const field of Array.from(this.#records.querySelectorAll(".takes-entity"))) {
      Object.assign(field, { value: id });
    }
    const shown = Object.keys(components).length === 0 ? view : { view, components };
    this.#tell(badge("dim", "picked"), id, "Its ID is in each field that takes one.", shown);
  }

  /** @type {(kind: HTMLElement, title: string, remark: string, data?: unknown) => void} */
  #tell(kind, title, remark, data = null) {
    const head = element("p", "", kind, element("b", "", plain(title)), time(Date.now()));
    const details = [remark && element("p", "dim", plain(remark)), data === null ? "" : prettyJson(data)];
    this.#log.prepend(element("li", "", head, ...details));
    this.#log.children[LOG_ROWS]?.remove();
  }
}
