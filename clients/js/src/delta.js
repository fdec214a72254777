// The deltas of docs/protocol.md.
import { decodeUtf8 } from "./bytes.js";
import { MalformedFrameError } from "./errors.js";
import { JsonTree } from "./tree.js";

export const TURNS = 256;
const MAX_ZEROS = 52;
const GONE = 0;
const SAME = 1;
const CHANGED = 3;

/**
 * A body as it travels: at one tick, with lengths in hundredths of a unit.
 *
 * @typedef {{id: string, tick: number, xCenti: number, yCenti: number, zCenti: number, vxCenti: number,
 *   vyCenti: number, turn: number, life: number, viewJson: string, jumpTick: number}} Sample
 */
/** @typedef {{tick: number, space: string, state: JsonTree, partial: boolean, bodies: Sample[]}} View */

/** @type {View} */
export const EMPTY_VIEW = { tick: 0, space: "", state: JsonTree.EMPTY, partial: false, bodies: [] };
const BLANK = { xCenti: 0, yCenti: 0, zCenti: 0, vxCenti: 0, vyCenti: 0, turn: 0, life: 0, viewJson: "", jumpTick: 0 };

/**
 * Applies a delta to the view that it was written against, or throws a {@link MalformedFrameError}.
 *
 * @param {View} base
 * @param {number} tick
 * @param {Uint8Array} delta
 * @param {(version: number) => JsonTree | undefined} [stateAt] that of a status
 * @returns {View | null} null if it needs a status that is not at hand
 */
export function readDelta(base, tick, delta, stateAt) {
  const bits = new BitReader(delta);
  const partial = bits.flag();
  const space = bits.newText(base.space);
  let state = base.state;
  if (bits.flag()) {
    const statusVersion = bits.unsigned();
    const earlier = statusVersion === 0 ? state : stateAt?.(statusVersion);
    if (!earlier) {
      return null;
    }
    state = earlier.patched(readPatch(bits));
  }
  const bodies = [];
  for (const was of base.bodies) {
    const tag = bits.take(2);
    if (tag !== GONE) {
      bodies.push(tag === SAME ? was : readSample(bits, was, tick - base.tick, tag === CHANGED));
    }
  }
  for (let added = bits.count(); added > 0; added--) {
    bodies.push(readSample(bits, { id: bits.text(), tick, ...BLANK }, 0, true));
  }
  bits.expectEnd();
  return { tick, space, state, partial, bodies };
}

/** @param {BitReader} bits */
function readPatch(bits) {
  const baseLength = bits.unsigned();
  const splices = [];
  // Each takes some bits, so a false count soon meets the end.
  for (let left = bits.unsigned(); left > 0; left--) {
    splices.push({ keep: bits.unsigned(), drop: bits.unsigned(), insert: bits.text() });
  }
  return { baseLength, splices };
}

/**
 * @param {BitReader} bits
 * @param {Sample} was
 * @param {number} age
 * @param {boolean} changed
 */
function readSample(bits, was, age, changed) {
  const elapsed = age + (changed ? bits.signed() : 0);
  const sample = moved(
    was,
    was.tick + elapsed,
    readLength(bits, was.xCenti + was.vxCenti * elapsed),
    readLength(bits, was.yCenti + was.vyCenti * elapsed),
  );
  if (changed) {
    sample.zCenti = readLength(bits, was.zCenti);
    sample.vxCenti = readLength(bits, was.vxCenti);
    sample.vyCenti = readLength(bits, was.vyCenti);
    sample.turn = (was.turn + bits.signed()) & (TURNS - 1);
    if (!bits.flag()) {
      sample.life += bits.signed();
      sample.jumpTick = bits.flag() ? sample.tick - bits.signed() : 0;
    }
    sample.viewJson = bits.newText(was.viewJson);
  }
  return sample;
}

/**
 * A copy at another time and place. It names each field, which is several times faster than a spread.
 *
 * @param {Sample} was
 * @param {number} tick
 * @param {number} xCenti
 * @param {number} yCenti
 * @returns {Sample}
 */
export function moved({ id, zCenti, vxCenti, vyCenti, turn, life, viewJson, jumpTick }, tick, xCenti, yCenti) {
  return { id, tick, xCenti, yCenti, zCenti, vxCenti, vyCenti, turn, life, viewJson, jumpTick };
}

/**
 * @param {BitReader} bits
 * @param {number} expected
 */
function readLength(bits, expected) {
  const value = expected + bits.signed();
  if (value !== (value | 0)) {
    throw new MalformedFrameError("a length in a snapshot's delta does not fit in 32 bits");
  }
  return value;
}

class BitReader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {number} count */
  take(count) {
    this.#require(count);
    let value = 0;
    for (const end = this.#at + count; this.#at < end; ) {
      const unread = 8 - (this.#at & 7);
      const taken = Math.min(unread, end - this.#at);
      value = value * (1 << taken) + ((this.#bytes[this.#at >> 3] >> (unread - taken)) & ((1 << taken) - 1));
      this.#at += taken;
    }
    return value;
  }

  flag() {
    this.#require(1);
    return ((this.#bytes[this.#at >> 3] << (this.#at++ & 7)) & 0x80) !== 0;
  }

  unsigned() {
    let zeros = 0;
    let least = 0;
    for (; !this.flag(); least = 2 * least + 1) {
      if (++zeros > MAX_ZEROS) {
        throw new MalformedFrameError("a number in a snapshot's delta is too long");
      }
    }
    return least + this.take(zeros);
  }

  signed() {
    const zigzag = this.unsigned();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  /** A count of things that each take a byte or more. */
  count() {
    const count = this.unsigned();
    this.#require(count * 8);
    return count;
  }

  text() {
    const utf8 = new Uint8Array(this.count());
    for (let i = 0; i < utf8.length; i++) {
      utf8[i] = this.take(8);
    }
    return decodeUtf8(utf8, "a text in a snapshot's delta");
  }

  /** @param {string} was */
  newText(was) {
    return this.flag() ? this.text() : was;
  }

  expectEnd() {
    if (Math.ceil(this.#at / 8) < this.#bytes.length) {
      throw new MalformedFrameError("a snapshot's delta has bytes left over");
    }
  }

  /** @param {number} bits */
  #require(bits) {
    if (this.#at + bits > this.#bytes.length * 8) {
      throw new MalformedFrameError("a snapshot's delta ends too soon");
    }
  }
}
