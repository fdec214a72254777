// A form for each record that a player or an operator can send.

import { parseJson, stringifyJson } from "/sdk/index.js";
import { element } from "./dom.js";
import { button, choice, form, input, toast } from "./parts.js";

/**
 * @typedef {object} Blank
 * @property {string} name
 * @property {string} javaType
 * @property {"FRACTION" | "WHOLE" | "FLAG" | "CHOICE" | "VARIANT" | "ENTITY" | "TEXT" | "JSON"} control
 * @property {string[]} choices
 * @property {unknown} example
 */
/** @typedef {{type: string, fields: Blank[]}} Form */
/** @typedef {{node: HTMLElement, read: () => unknown}} Control */

/**
 * @param {Form} record
 * @param {(fields: object) => void} send
 */
export function recordForm({ type, fields }, send) {
  const controls = fields.map(controlOf);
  const labels = fields.map(({ name, javaType }, index) =>
    Object.assign(element("label", "", name, controls[index].node), { title: javaType }),
  );
  const blanks = element("div", "", ...labels);
  const whole = Object.assign(jsonBox(`${type} as JSON`, {}), { hidden: true });
  const readBlanks = () => Object.fromEntries(fields.map(({ name }, index) => [name, controls[index].read()]));
  const read = () => (whole.hidden ? readBlanks() : parse(type, whole.value));

  const asJson = button("JSON", "", () => {
    if (whole.hidden) {
      const lines = Object.entries(readBlanks()).map(([name, value]) => `  "${name}": ${stringifyJson(value, name)}`);
      whole.value = `{\n${lines.join(",\n")}\n}`;
      whole.rows = Math.min(12, whole.value.split("\n").length);
    }
    blanks.hidden = whole.hidden;
    whole.hidden = !whole.hidden;
    asJson.ariaPressed = `${blanks.hidden}`;
  });
  asJson.title = "Edit the whole record, also to see what a wrong one gets";
  const submit = () => {
    try {
      send(read());
    } catch (error) {
      toast("bad", /** @type {Error} */ (error).message);
    }
  };
  const head = [
    element("b", "", type),
    fields.length > 0 ? asJson : element("span", ""),
    element("button", "", "Send"),
  ];
  return { read, node: Object.assign(form("record", submit, ...head, blanks, whole), { ariaLabel: type }) };
}

/** @type {(blank: Blank) => Control} */
function controlOf({ name, control, choices, example }) {
  if (control === "CHOICE") {
    const node = choice(name, choices);
    return { node, read: () => node.value };
  }
  if (control === "VARIANT") {
    const examples = /** @type {unknown[]} */ (example);
    const variant = choice(name, choices);
    const box = jsonBox(`${name} as JSON`, examples[0]);
    variant.addEventListener("change", () => {
      box.value = JSON.stringify(examples[variant.selectedIndex]);
    });
    return { node: element("div", "", variant, box), read: () => parse(name, box.value) };
  }
  if (control === "FLAG") {
    const node = input(name, { type: "checkbox" });
    return { node, read: () => node.checked };
  }
  if (control === "JSON") {
    const node = jsonBox(name, example);
    return { node, read: () => parse(name, node.value) };
  }
  if (control === "WHOLE" || control === "FRACTION") {
    const node = input(name, { type: "number", step: control === "WHOLE" ? "1" : "any", value: "0" });
    return { node, read: () => numberOf(name, node.value) };
  }
  const node = input(name, { value: `${example}`, className: control === "ENTITY" ? "takes-entity" : "" });
  return { node, read: () => node.value };
}

/** @type {(name: string, typed: string) => number | bigint} */
function numberOf(name, typed) {
  if (typed === "") {
    throw new Error(`${name} is empty. Enter a number.`);
  }
  return /^-?\d+$/.test(typed) && !Number.isSafeInteger(Number(typed)) ? BigInt(typed) : Number(typed);
}

/** @type {(label: string, value: unknown) => HTMLTextAreaElement} */
function jsonBox(label, value) {
  const json = JSON.stringify(value);
  const rows = Math.min(4, Math.ceil(json.length / 24));
  return Object.assign(document.createElement("textarea"), { ariaLabel: label, spellcheck: false, value: json, rows });
}

/** @type {(what: string, json: string) => any} */
function parse(what, json) {
  try {
    return parseJson(json);
  } catch (error) {
    throw new Error(`${what} is not valid JSON. ${/** @type {Error} */ (error).message}.`);
  }
}
