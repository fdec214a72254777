// The forms with which an operator sends an entity the game's commands.
import { call, path } from "./api.js";
import { element } from "./dom.js";
import { recordForm } from "./forms.js";
import { card, confirmed, input, note } from "./parts.js";
import { badge, plain, prettyJson, splitId } from "./text.js";

/** @import { Form } from "./forms.js" */

/**
 * A card that stays empty if the entity's kind takes no commands.
 *
 * @param {string} id
 * @param {() => void} onChange
 */
export function commandCard(id, onChange) {
  const place = element("div", "");
  call("GET", path`commands/${splitId(id).kind}`).then(
    (/** @type {{commands: Form[]}} */ { commands }) =>
      place.append(commands.length > 0 ? card("Commands", ...partsOf(id, commands, onChange)) : ""),
    (error) => place.append(card("Commands", note(`${error.message} Reload the page.`))),
  );
  return place;
}

/**
 * @param {string} id
 * @param {Form[]} commands
 * @param {() => void} onChange
 */
function partsOf(id, commands, onChange) {
  const { kind, name } = splitId(id);
  const key = input("Key", { value: newKey(), maxLength: 200 });
  const outcome = Object.assign(element("div", "stack"), { role: "status" });

  /** @type {(type: string, fields: object) => Promise<void>} */
  const send = async (type, fields) => {
    const used = key.value || newKey();
    key.value = used;
    if (!(await confirmed(`Send ${type} to ${id}?`, "Send", prettyJson(fields)))) {
      return;
    }
    try {
      const { result } = await call("PUT", path`entities/${kind}/${name}/commands/${used}`, { type, fields });
      outcome.replaceChildren(line("good", "done", `${type}, under the key ${used}`), result ? prettyJson(result) : "");
      key.value = newKey();
    } catch (error) {
      const { message, cause } = /** @type {Error} */ (error);
      outcome.replaceChildren(line("bad", cause === 422 ? "refused" : "error", message));
      // After any other error it may yet take effect, and only the same key keeps it from doing so twice.
      key.value = cause === 422 ? newKey() : used;
    }
    onChange();
  };
  return [
    ...commands.map((command) => recordForm(command, (fields) => send(command.type, fields)).node),
    element("label", "row", "Key", key),
    note("A command runs once for its key. Use your own, such as a ticket's number, to find it in the log."),
    outcome,
  ];
}

/** @type {(tone: "good" | "bad", label: string, text: string) => HTMLElement} */
function line(tone, label, text) {
  return element("p", "row", badge(tone, label), plain(text));
}

/** `randomUUID` is missing from a page that came without TLS. */
function newKey() {
  return `console-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}
