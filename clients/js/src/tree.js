import { MalformedFrameError } from "./errors.js";
import { recordOf } from "./frames.js";
import { edited, editsOf } from "./patch.js";

/** @import { Edit, Patch } from "./patch.js" */

/**
 * A field of an object or an element of an array.
 *
 * @typedef {object} Member
 * @property {string} name Empty in an array.
 * @property {string} head The text before the value: the name and its colon.
 * @property {JsonTree} tree
 */

/**
 * An immutable JSON text with its frozen value. A patch parses only the members that it touches, at any depth, and
 * its result shares all the others.
 */
export class JsonTree {
  static EMPTY = new JsonTree("", null);

  /**
   * The text, until it is cut into members.
   *
   * @type {string | Member[]}
   */
  #content;

  /**
   * @param {string | Member[]} content
   * @param {any} value
   */
  constructor(content, value) {
    this.#content = content;
    /** @readonly */
    this.value = value;
    /** @readonly */
    this.length =
      typeof content === "string" ? content.length : content.reduce((sum, member) => sum + lengthOf(member) + 1, 1);
  }

  /** @returns {string} */
  get text() {
    return typeof this.#content === "string" ? this.#content : this.#enclose(textOf(this.#content));
  }

  /**
   * Throws a {@link MalformedFrameError} if the patch does not fit, or its result is not JSON.
   *
   * @param {Patch} patch
   * @returns {JsonTree}
   */
  patched(patch) {
    const base = patch.baseLength === 0 ? JsonTree.EMPTY : this;
    const edits = editsOf(patch, base.length);
    return edits.length === 0 ? base : (base.#editedInside(0, edits) ?? parsed(edited(base.text, 0, edits)));
  }

  /**
   * This tree with the earlier one's members where they are equal, at any depth. So a value is the same object for as
   * long as it does not change, whichever base its patches had.
   *
   * @param {JsonTree} earlier
   * @returns {JsonTree}
   */
  sharing(earlier) {
    if (this.#equals(earlier)) {
      return earlier;
    }
    const [members, before] = [this.#members, earlier.#members];
    if (members.length === 0 || before.length === 0 || this.#isArray !== earlier.#isArray) {
      return this;
    }
    /** @type {Map<string, Member> | undefined} */
    let byName;
    /** @type {Set<Member> | undefined} */
    let earlierMembers;
    const shared = members.map((member, index) => {
      let was = /** @type {Member | undefined} */ (before[index]);
      if (!this.#isArray && was?.name !== member.name) {
        byName ??= new Map(before.map((other) => [other.name, other]));
        was = byName.get(member.name);
      }
      if (!was || was === member || was.head !== member.head) {
        return member;
      }
      // An element that only moved stays the object that it was.
      earlierMembers ??= new Set(this.#isArray ? before : []);
      if (earlierMembers.has(member)) {
        return member;
      }
      const tree = member.tree.sharing(was.tree);
      return tree === was.tree ? was : tree === member.tree ? member : { ...member, tree };
    });
    return shared.every((member, index) => member === members[index]) ? this : this.#of(shared);
  }

  /**
   * The sorted names of the fields that differ from those of a tree that this one is {@link sharing} with.
   *
   * @param {JsonTree} earlier
   */
  changedFields(earlier) {
    if (this === earlier) {
      return [];
    }
    const before = new Map(earlier.#members.map(({ name, tree }) => [name, tree]));
    for (const { name, tree } of this.#members) {
      if (before.get(name) === tree) {
        before.delete(name);
      } else {
        before.set(name, tree);
      }
    }
    return [...before.keys()].sort();
  }

  /**
   * @param {JsonTree} other
   * @returns {boolean}
   */
  #equals(other) {
    if (this === other || this.length !== other.length || this.#isArray !== other.#isArray) {
      return this === other;
    }
    const [own, others] = [this.#content, other.#content];
    return typeof own === "string" || typeof others === "string"
      ? this.text === other.text
      : own.every(({ head, tree }, index) => head === others[index].head && tree.#equals(others[index].tree));
  }

  get #isArray() {
    return Array.isArray(this.value);
  }

  /** @returns {Member[]} */
  get #members() {
    if (typeof this.#content === "string") {
      const members = cut(this.#content, this.value);
      if (members.length === 0) {
        return members;
      }
      this.#content = members;
    }
    return this.#content;
  }

  /** @param {string} members */
  #enclose(members) {
    return this.#isArray ? `[${members}]` : `{${members}}`;
  }

  /** @param {Member[]} members */
  #of(members) {
    const value = this.#isArray
      ? members.map(({ tree }) => tree.value)
      : Object.fromEntries(members.map(({ name, tree }) => [name, tree.value]));
    return new JsonTree(members, Object.freeze(value));
  }

  /**
   * Edits know nothing of JSON, so one may move a bracket or a quote. Then this gives null, and the caller parses more.
   *
   * @param {number} start where this text is in the base of the edits
   * @param {Edit[]} edits
   * @returns {JsonTree | null}
   */
  #editedInside(start, edits) {
    const isInside = edits[0].from > start && edits[edits.length - 1].to < start + this.length;
    const members = isInside ? this.#members : [];
    /** @type {Member[]} */
    const result = [];
    let [at, next] = [start + 1, 0];
    for (let index = 0; index < members.length; ) {
      // A run of members goes on for as long as an edit drops the comma after it.
      const [firstMember, firstEdit] = [index, next];
      let end = at - 1;
      do {
        end += 1 + lengthOf(members[index++]);
        while (next < edits.length && edits[next].from <= end) {
          next++;
        }
      } while (next > firstEdit && edits[next - 1].to > end);
      if (next === firstEdit) {
        result.push(members[firstMember]);
      } else {
        const run = this.#editedRun(members.slice(firstMember, index), at, edits.slice(firstEdit, next));
        if (!run) {
          return null;
        }
        for (const member of run) {
          result.push(member);
        }
      }
      at = end + 1;
    }
    return result.length === 0 ? null : this.#of(result);
  }

  /**
   * @param {Member[]} run
   * @param {number} start
   * @param {Edit[]} edits
   * @returns {Member[] | null}
   */
  #editedRun(run, start, edits) {
    const [first] = run;
    const tree = run.length === 1 ? first.tree.#editedInside(start + first.head.length, edits) : null;
    if (tree) {
      return [{ ...first, tree }];
    }
    try {
      const members = parsed(this.#enclose(edited(textOf(run), start, edits))).#members;
      // The edits may only have added or dropped a neighbour.
      const before = new Map(run.map((member) => [textOf([member]), member]));
      return members.length === 0 ? null : members.map((member) => before.get(textOf([member])) ?? member);
    } catch (error) {
      if (error instanceof MalformedFrameError) {
        return null;
      }
      throw error;
    }
  }
}

/** @type {(text: string) => JsonTree} */
const parsed = (text) => new JsonTree(text, recordOf(text, true));
/** @type {(member: Member) => number} */
const lengthOf = ({ head, tree }) => head.length + tree.length;
/** @type {(members: Member[]) => string} */
const textOf = (members) => members.map(({ head, tree }) => head + tree.text).join(",");

/**
 * The members of valid JSON, or none if it is not an object or an array.
 *
 * @param {string} text
 * @param {any} value what the text says
 */
function cut(text, value) {
  /** @type {Member[]} */
  const members = [];
  if (!/^[[{]\s*[^\s\]}]/.test(text) || !"]}".includes(text[text.length - 1])) {
    return members;
  }
  for (let at = 1, depth = 0, start = 1, valueStart = 1; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') {
      for (at++; text[at] !== '"'; ) {
        at += text[at] === "\\" ? 2 : 1;
      }
    } else if (mark === "{" || mark === "[") {
      depth++;
    } else if (depth > 0) {
      depth -= mark === "}" || mark === "]" ? 1 : 0;
    } else if (mark === ":") {
      valueStart = at + 1;
    } else if (mark === "," || at === text.length - 1) {
      const head = text.slice(start, valueStart);
      const name = head && JSON.parse(head.slice(0, -1));
      members.push({ name, head, tree: new JsonTree(text.slice(valueStart, at), value[head ? name : members.length]) });
      start = at + 1;
      valueStart = start;
    }
  }
  return members;
}
