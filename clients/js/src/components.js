// Components travel as the last fields of a state or a view, each under its record's name with a # before it.

/** @import { JsonTree } from "./tree.js" */

/** @typedef {Readonly<Record<string, any>>} Components By their records' names. */

const MARK = "#";
/** @type {Components} */
const NONE = Object.freeze({});

/** @type {(field: string) => boolean} */
const isComponent = (field) => field.startsWith(MARK);

/**
 * A state or a view, apart from the components that came with it.
 *
 * @param {any} value
 * @returns {{rest: any, components: Components}}
 */
export function withoutComponents(value) {
  const fields = Object.entries(value ?? {});
  const components = fields.filter(([field]) => isComponent(field));
  if (components.length === 0) {
    return { rest: value, components: NONE };
  }
  return {
    rest: Object.freeze(Object.fromEntries(fields.filter(([field]) => !isComponent(field)))),
    components: Object.freeze(Object.fromEntries(components.map(([field, each]) => [field.slice(MARK.length), each]))),
  };
}

/**
 * The player's own state and components, with what differs from those shown before. Each stays the same object until it
 * changes.
 *
 * @param {JsonTree} tree which is sharing with the earlier one
 * @param {JsonTree} earlier
 * @param {{state: any, components: Components} | null} shown what was made of that
 */
export function ownOf(tree, earlier, shown) {
  const changed = tree.changedFields(earlier);
  const changedFields = changed.filter((field) => !isComponent(field));
  const changedComponents = changed.filter(isComponent).map((field) => field.slice(MARK.length));
  const { rest, components } = withoutComponents(tree.value);
  return {
    state: shown && changedFields.length === 0 ? shown.state : rest,
    components: shown && changedComponents.length === 0 ? shown.components : components,
    changedFields,
    changedComponents,
  };
}
