import { MalformedFrameError } from "./errors.js";

const MAX_NUMBER_BYTES = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @param {string} text */
export function utf8Length(text) {
  return encoder.encode(text).length;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
export function decodeUtf8(bytes, name) {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new MalformedFrameError(`${name} is not valid UTF-8`);
  }
}

/** Writes the fields of frames. Numbers have 53 bits, so it divides where other languages would shift. */
export class ByteWriter {
  /** @type {number[]} */
  #bytes = [];

  /** @param {number} value */
  byte(value) {
    this.#bytes.push(value);
    return this;
  }

  /** @param {number[]} values */
  numbers(...values) {
    for (let rest of values) {
      for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) {
        this.byte(0x80 + (rest % 0x80));
      }
      this.byte(rest);
    }
    return this;
  }

  /** @param {string[]} values */
  texts(...values) {
    for (const value of values) {
      const utf8 = encoder.encode(value);
      this.numbers(utf8.length);
      for (const byte of utf8) {
        this.byte(byte);
      }
    }
    return this;
  }

  /**
   * Appends what another writer holds, after its length.
   *
   * @param {ByteWriter} fields
   */
  sized(fields) {
    this.numbers(fields.#bytes.length);
    this.#bytes = this.#bytes.concat(fields.#bytes);
    return this;
  }

  finish() {
    return Uint8Array.from(this.#bytes);
  }
}

/** Reads the fields of frames. Each is named, for the error if it is malformed. */
export class ByteReader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get atEnd() {
    return this.#at === this.#bytes.length;
  }

  /** @param {string} name */
  byte(name) {
    return this.#take(1, name)[0];
  }

  /** @param {string} name */
  number(name, least = 0, most = Number.MAX_SAFE_INTEGER) {
    let value = 0;
    for (let place = 0; place < MAX_NUMBER_BYTES; place++) {
      const byte = this.byte(name);
      value += (byte % 0x80) * 0x80 ** place;
      if (byte === 0 && place > 0) {
        throw new MalformedFrameError(`${name} is not in its shortest form`);
      }
      if (byte < 0x80) {
        if (value < least || value > most) {
          throw new MalformedFrameError(`${name} is ${value}, outside ${least} to ${most}`);
        }
        return value;
      }
    }
    throw new MalformedFrameError(`${name} is longer than ${MAX_NUMBER_BYTES} bytes`);
  }

  /** @param {string} name */
  bytes(name) {
    return this.#take(this.number(name), name);
  }

  /** @param {string} name */
  text(name) {
    return decodeUtf8(this.bytes(name), name);
  }

  /**
   * @param {number} count
   * @param {string} name
   */
  #take(count, name) {
    if (count > this.#bytes.length - this.#at) {
      throw new MalformedFrameError(`the message or its frame ends inside ${name}`);
    }
    this.#at += count;
    return this.#bytes.subarray(this.#at - count, this.#at);
  }
}
