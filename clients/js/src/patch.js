// The patches of docs/protocol.md. Lengths count UTF-16 units, as a string's do.
import { MalformedFrameError } from "./errors.js";

export const PATCHED_CHARS = 64 * 1024 * 1024;

/** @typedef {{keep: number, drop: number, insert: string}} Splice */
/** @typedef {{baseLength: number, splices: Splice[]}} Patch */
/** @typedef {{from: number, to: number, insert: string}} Edit A splice, by the stretch of the base that it drops. */

/**
 * A patch's edits, or a {@link MalformedFrameError} if it was not made for a text of this length.
 *
 * @param {Patch} patch
 * @param {number} length
 * @returns {Edit[]}
 */
export function editsOf({ baseLength, splices }, length) {
  if (baseLength !== length) {
    throw new MalformedFrameError(`a patch is for a text of length ${baseLength}, but its base has ${length}`);
  }
  let at = 0;
  let patchedLength = length;
  const edits = splices.map(({ keep, drop, insert }) => {
    at += keep + drop;
    patchedLength += insert.length - drop;
    return { from: at - drop, to: at, insert };
  });
  if (at > length) {
    throw new MalformedFrameError("a patch goes past the end of its base");
  }
  if (patchedLength > PATCHED_CHARS) {
    throw new MalformedFrameError(`a patched text is longer than ${PATCHED_CHARS}`);
  }
  return edits;
}

/**
 * @param {string} text
 * @param {number} start where the text is in the base of the edits, which all lie within it
 * @param {Edit[]} edits
 */
export function edited(text, start, edits) {
  let result = "";
  let done = 0;
  for (const { from, to, insert } of edits) {
    result += text.slice(done, from - start) + insert;
    done = to - start;
  }
  return result + text.slice(done);
}
