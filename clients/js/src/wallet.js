import { JsonTree } from "./tree.js";

/** @import { StatusFrame } from "./frames.js" */

/** @typedef {Readonly<{type: string, data: any, locked?: true}>} Item */
/** @typedef {{asset: string, amount: number, item: Item | null, json: JsonTree}} Entry */

/** A change copies its page and the list of pages, so both are kept short. */
const PAGE_ENTRIES = 128;

/** Immutable balances and unique items, in sorted pages. A later wallet shares the pages that did not change. */
export class Wallet {
  static EMPTY = new Wallet([]);
  #pages;
  /** @type {Readonly<Record<string, number | undefined>> | undefined} */
  #balances;
  /** @type {Readonly<Record<string, Item | undefined>> | undefined} */
  #items;

  /** @param {Entry[][]} pages none of them empty */
  constructor(pages) {
    this.#pages = pages;
  }

  get balances() {
    if (!this.#balances) {
      // With no prototype, an asset may be called "constructor".
      const balances = Object.create(null);
      for (const { asset, amount } of this.#pages.flat()) {
        balances[asset] = amount;
      }
      this.#balances = /** @type {Record<string, number>} */ (Object.freeze(balances));
    }
    return this.#balances;
  }

  get items() {
    this.#items ??= Object.freeze(
      Object.fromEntries(this.#pages.flat().flatMap(({ asset, item }) => (item ? [[asset, item]] : []))),
    );
    return this.#items;
  }

  /**
   * The wallet that the parts of one status make of this one, their base. It has the objects of the earlier wallet
   * for the items that are equal there.
   *
   * @param {StatusFrame[]} parts
   * @param {Wallet} earlier
   */
  after(parts, earlier) {
    if (parts.every(({ balances, items }) => Object.keys(balances).length + Object.keys(items).length === 0)) {
      return this;
    }
    const wallet = new Wallet([...this.#pages]);
    for (const { balances, items } of parts) {
      for (const [asset, amount] of Object.entries(balances)) {
        wallet.#put({ asset, amount, item: null, json: JsonTree.EMPTY });
      }
      for (const [asset, { type, data, locked }] of Object.entries(items)) {
        const was = earlier.#get(asset);
        const json = (this.#get(asset)?.json ?? JsonTree.EMPTY).patched(data).sharing(was?.json ?? JsonTree.EMPTY);
        const item = Object.freeze({ type, data: json.value, ...(locked && { locked }) });
        const isSame = was?.item?.type === type && was.item.locked === item.locked && was.json === json;
        wallet.#put(isSame ? was : { asset, amount: 1, item, json });
      }
    }
    return wallet;
  }

  /**
   * The sorted names of the assets and of the items that differ from an earlier wallet. Where none do, this one takes
   * over its `balances` or its `items`.
   *
   * @param {Wallet} earlier
   */
  changesSince(earlier) {
    const [before, now] = [earlier.#entriesApartFrom(this), this.#entriesApartFrom(earlier)];
    const names = [...new Set([...before.keys(), ...now.keys()])].sort();
    const assets = names.filter((name) => before.get(name)?.amount !== now.get(name)?.amount);
    const items = names.filter((name) => !isSameItem(before.get(name), now.get(name)));
    this.#balances ??= assets.length === 0 ? earlier.#balances : undefined;
    this.#items ??= items.length === 0 ? earlier.#items : undefined;
    return { assets, items };
  }

  /** @param {Wallet} other */
  #entriesApartFrom(other) {
    const shared = new Set(other.#pages);
    const own = this.#pages.filter((page) => !shared.has(page));
    return new Map(own.flat().map((entry) => [entry.asset, entry]));
  }

  /** @param {string} asset */
  #pageOf(asset) {
    const later = this.#pages.findIndex((page) => page[0].asset > asset);
    return Math.max(0, (later < 0 ? this.#pages.length : later) - 1);
  }

  /** @param {string} asset */
  #get(asset) {
    return this.#pages[this.#pageOf(asset)]?.find((entry) => entry.asset === asset);
  }

  /**
   * Only for a wallet that is being made. An amount of 0 removes the asset.
   *
   * @param {Entry} entry
   */
  #put(entry) {
    const index = this.#pageOf(entry.asset);
    const page = [...(this.#pages[index] ?? [])];
    const at = page.filter(({ asset }) => asset < entry.asset).length;
    page.splice(at, page[at]?.asset === entry.asset ? 1 : 0, ...(entry.amount === 0 ? [] : [entry]));
    const tail = page.length > PAGE_ENTRIES ? page.splice(PAGE_ENTRIES / 2) : [];
    this.#pages.splice(index, 1, ...[page, tail].filter(({ length }) => length > 0));
  }
}

/** @type {(was: Entry | undefined, is: Entry | undefined) => boolean} */
const isSameItem = (was, is) =>
  was?.item?.type === is?.item?.type &&
  was?.item?.locked === is?.item?.locked &&
  (!was || !is || is.json.sharing(was.json) === was.json);
