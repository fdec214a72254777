// JSON in which nothing is rounded, changed or dropped on the way.

const MAX_DEPTH = 64;
/** A whole number with fewer is within 2^53 - 1. */
const LONG_DIGITS = 16;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;
const WHOLE = /^-?\d+$/;

/**
 * As `JSON.parse`, but a whole number past 2^53 - 1 becomes a BigInt. One with a point or an exponent stays a number.
 *
 * @param {string} json
 * @returns {any}
 */
export function parseJson(json) {
  const rounded = JSON.parse(json);
  if (!mayHaveLongWhole(json)) {
    return rounded;
  }
  // Node 20 does not show a reviver the digits. So they are read again as strings, and found by comparing the readings.
  const quoted = json.replace(STRING_OR_NUMBER, (token) =>
    WHOLE.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
  return withBigInts(rounded, JSON.parse(quoted));
}

/**
 * Most texts have none, so this looks only at each 16th character, which no run of 16 digits can avoid.
 *
 * @param {string} json
 */
function mayHaveLongWhole(json) {
  for (let at = LONG_DIGITS - 1; at < json.length; at += LONG_DIGITS) {
    if (isDigit(json, at)) {
      let start = at;
      while (start > 0 && isDigit(json, start - 1)) {
        start--;
      }
      while (at < json.length && isDigit(json, at)) {
        at++;
      }
      if (at - start >= LONG_DIGITS && json[start - 1] !== "." && json[start - 1] !== '"') {
        return true;
      }
    }
  }
  return false;
}

/** @type {(text: string, at: number) => boolean} */
function isDigit(text, at) {
  const code = text.charCodeAt(at);
  return code >= 0x30 && code <= 0x39;
}

/** @type {(rounded: any, quoted: any) => any} */
function withBigInts(rounded, quoted) {
  if (typeof rounded === "object" && rounded !== null) {
    for (const key of Object.keys(rounded)) {
      rounded[key] = withBigInts(rounded[key], quoted[key]);
    }
  }
  return typeof rounded === "number" && typeof quoted === "string" ? BigInt(quoted) : rounded;
}

/**
 * As `JSON.stringify`, but a BigInt becomes a whole number, a Map an object and a Set an array. It throws for whatever
 * JSON would change or drop.
 *
 * @param {unknown} value
 * @param {string} [name] what an error calls the value
 */
export function stringifyJson(value, name = "value") {
  return write(value, name, 1);
}

/** @type {(given: any, path: string, depth: number) => string} */
function write(given, path, depth) {
  const value = typeof given === "object" && given !== null ? replacementOf(given, path) : given;
  switch (typeof value) {
    case "number":
      return writeNumber(value, path);
    case "string":
      return JSON.stringify(value);
    case "bigint":
    case "boolean":
      return `${value}`;
    case "object":
      return value === null ? "null" : writeContainer(value, path, depth);
    case "undefined":
      throw new TypeError(`${path} is undefined; give it a value, or null`);
    default:
      throw new TypeError(`${path} is a ${typeof value}; pass only data`);
  }
}

/** @type {(value: any, path: string) => unknown} */
function replacementOf(value, path) {
  // Node's Buffer has a toJSON, which gives nothing that a record could hold.
  if (typeof value.toJSON !== "function" || ArrayBuffer.isView(value)) {
    return value;
  }
  if (typeOf(value) === "Date" && Number.isNaN(value.getTime())) {
    throw new RangeError(`${path} is an invalid Date; make it a valid one`);
  }
  return value.toJSON();
}

/** @type {(value: number, path: string) => string} */
function writeNumber(value, path) {
  if (!Number.isFinite(value)) {
    throw new RangeError(`${path} is ${value}; make it a finite number`);
  }
  // Past this it may be rounded already. With an exponent a `double` still takes it, and a `long` does not.
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : `${value}`;
}

/** @type {(value: any, path: string, depth: number) => string} */
function writeContainer(value, path, depth) {
  if (depth > MAX_DEPTH) {
    throw new RangeError(`${path} is nested deeper than ${MAX_DEPTH}; see whether an object holds itself`);
  }
  const type = typeOf(value);
  if (type === "Array" || type === "Set") {
    const items = Array.from(value, (item, index) => write(item, `${path}[${index}]`, depth + 1));
    if (type === "Array" && Object.keys(value).length > items.length) {
      throw new TypeError(`${path} is an array with named fields; make it an object`);
    }
    return `[${items.join(",")}]`;
  }
  if (type !== "Object" && type !== "Map") {
    throw new TypeError(`${path} is of the type ${type}; pass an object, an array, a Map or a Set`);
  }
  const entries = type === "Map" ? entriesOfMap(value, path) : entriesOfObject(value, path);
  const fields = entries.map(([key, item]) => `${JSON.stringify(key)}:${write(item, `${path}.${key}`, depth + 1)}`);
  return `{${fields.join(",")}}`;
}

/** @type {(object: object, path: string) => [string, unknown][]} */
function entriesOfObject(object, path) {
  if (Object.getOwnPropertySymbols(object).some((key) => Object.prototype.propertyIsEnumerable.call(object, key))) {
    throw new TypeError(`${path} has a symbol as a key; use a string`);
  }
  return Object.entries(object);
}

/** @type {(map: Map<unknown, unknown>, path: string) => [string, unknown][]} */
function entriesOfMap(map, path) {
  /** @type {Map<string, unknown>} */
  const byText = new Map();
  for (const [key, item] of map) {
    if (typeof key !== "string" && typeof key !== "bigint" && !Number.isSafeInteger(key)) {
      throw new TypeError(`${path} has a key that JSON cannot hold; use a string, a safe whole number or a BigInt`);
    }
    if (byText.has(`${key}`)) {
      throw new TypeError(`${path} has the key ${key} twice, as two types; keep one`);
    }
    byText.set(`${key}`, item);
  }
  return [...byText];
}

/**
 * Unlike `instanceof`, this also knows the values of another frame. A game's own class is an "Object".
 *
 * @param {object} value
 */
function typeOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
