// How stored things are put for a person. Nothing here makes markup of a text.
import { parseJson } from "/sdk/json.js";
import { path } from "./api.js";
import { colorOf } from "./colors.js";
import { element } from "./dom.js";

/** What would break a line, turn it round, or not show at all. */
const INVISIBLE = /([\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}])/u;
const SHORT_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);
const ONE_LINE_CHARS = 44;
const UNBROKEN_CHARS = 20;

/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
];

/**
 * Somebody else's text, with a mark in the place of each invisible character.
 *
 * @param {string} text
 */
export function plain(text) {
  const parts = text.split(INVISIBLE).map((part, index) => (index % 2 ? element("mark", "", escapeOf(part)) : part));
  return element("bdi", text.length <= UNBROKEN_CHARS ? "tight" : "", ...parts);
}

/** @param {string} character */
function escapeOf(character) {
  return SHORT_ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * @param {string} address
 * @param {(Node | string)[]} children
 */
export function link(address, ...children) {
  return Object.assign(element("a", "", ...children), { href: `#/${address}` });
}

/** @param {string} id */
export function splitId(id) {
  const slash = id.indexOf("/");
  return { kind: id.slice(0, slash), name: id.slice(slash + 1) };
}

/** @param {string} id */
export function entityLink(id) {
  const { kind, name } = splitId(id);
  return link(path`entity/${id}`, element("span", "dim", plain(`${kind}/`)), plain(name));
}

/** @param {string} asset */
export function assetLink(asset) {
  return asset.startsWith("item:") ? link(path`items/${asset}`, plain(asset)) : plain(asset);
}

/**
 * @param {number} node
 * @param {string} [label]
 */
export function nodeChip(node, label = `Node ${node}`) {
  const chip = element("span", "node", label);
  chip.style.color = colorOf(node);
  return chip;
}

/** @param {{from: number, to: number}} handoff */
export function route({ from, to }) {
  return element("span", "tight", nodeChip(from, `${from}`), element("span", "dim", " → "), nodeChip(to, `${to}`));
}

/**
 * @param {"good" | "warn" | "bad" | "dim"} tone
 * @param {string} label
 */
export function badge(tone, label) {
  return element("span", `badge ${tone}`, label);
}

/** @param {number} atMs */
export function time(atMs) {
  const at = new Date(atMs);
  const isToday = at.toDateString() === new Date().toDateString();
  // This locale writes dates and times as ISO 8601 does.
  const shown = isToday ? at.toLocaleTimeString("sv") : at.toLocaleString("sv");
  return Object.assign(element("time", "dim tight", shown), { title: at.toISOString() });
}

/** @param {number} ms */
export function span(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

/** @param {{x: number, y: number, space?: string}} position */
export function place({ x, y, space }) {
  return `${x.toFixed(1)}, ${y.toFixed(1)}${space ? ` in ${space}` : ""}`;
}

/** @param {Record<string, number>} amounts */
export function goods(amounts) {
  const all = Object.entries(amounts).map(([asset, amount]) => `${amount.toLocaleString("en")} ${asset}`);
  return all.join(", ") || "nothing";
}

/**
 * A record as it is stored. One that is damaged is shown as it is.
 *
 * @param {string} json
 */
export function storedJson(json) {
  try {
    return prettyJson(parseJson(json));
  } catch {
    return element("pre", "", plain(json));
  }
}

/** @param {unknown} value */
export function prettyJson(value) {
  return element("pre", "", ...tokensOf(value, "\n"));
}

/**
 * @param {unknown} value
 * @param {string} margin a line break and the indentation
 * @returns {(Node | string)[]}
 */
function tokensOf(value, margin) {
  if (typeof value === "string") {
    return [element("span", "string", plain(JSON.stringify(value)))];
  }
  if (value === null || typeof value !== "object") {
    return [element("span", "scalar", String(value))];
  }
  const isList = Array.isArray(value);
  const fields = Object.entries(value).map(([key, inner]) =>
    element(
      "span",
      "",
      ...(isList ? [] : [element("span", "dim", plain(key), ": ")]),
      ...tokensOf(inner, `${margin}  `),
    ),
  );
  const isShort = fields.reduce((chars, field) => chars + (field.textContent?.length ?? 0), 0) <= ONE_LINE_CHARS;
  const gap = isShort ? "" : `${margin}  `;
  const parts = fields.flatMap((field, index) => [index === 0 ? gap : `,${gap || " "}`, field]);
  return [isList ? "[" : "{", ...parts, isShort ? "" : margin, isList ? "]" : "}"];
}
