// Wallets and pages of the ledger.
import { watch } from "./api.js";
import { count, element } from "./dom.js";
import { button, fill, slot, table } from "./parts.js";
import { assetLink, entityLink, plain, prettyJson, time } from "./text.js";

/** @import { Cell } from "./parts.js" */
/** @import { LedgerEntry, Wallet } from "./types.js" */

const PAGE_ROWS = 25;
const LEDGER_MS = 3000;

/** @param {Wallet} wallet */
export function walletTable({ balances, pending = {}, items }) {
  /** @type {(asset: string, remark: string) => HTMLElement} */
  const described = (asset, remark) => {
    const item = items[asset];
    const data = item ? [element("span", "dim", " ", plain(item.type)), prettyJson(item.data)] : [];
    return element("div", "", assetLink(asset), element("span", "warn", remark), ...data);
  };
  const rows = [
    ...Object.entries(balances).map(([asset, amount = 0]) => [
      described(asset, items[asset]?.locked ? " locked" : ""),
      amount,
    ]),
    ...Object.entries(pending).map(([asset, amount]) => [described(asset, " waits for room"), amount]),
  ];
  return table(["Asset", "#Amount"], rows, "It holds nothing.");
}

/**
 * One page of moves at a time, newest first.
 *
 * @param {string} where
 * @param {AbortSignal} signal
 * @param {(entries: LedgerEntry[], isNewest: boolean) => (Node | string)[]} show
 */
export function ledgerPages(where, signal, show) {
  const [rows, pager] = [slot(), element("footer", "")];
  let page = new AbortController();
  signal.addEventListener("abort", () => page.abort());
  /** @param {number[]} trail the `before` of each page after the first */
  const turnTo = (trail) => {
    const isNewest = trail.length === 0;
    page.abort();
    page = new AbortController();
    const query = `?limit=${PAGE_ROWS}${isNewest ? "" : `&before=${trail.at(-1)}`}`;
    watch(where + query, LEDGER_MS, page.signal, ({ entries, next }) => {
      fill(rows, ...show(entries, isNewest));
      const newer = button("Newer", "", () => turnTo(trail.slice(0, -1)));
      const older = button("Older", "", () => turnTo([...trail, next]));
      // A button that looks the same is kept, and with it the page that it leads to.
      newer.dataset.trail = older.dataset.trail = `${[...trail, next]}`;
      fill(pager, ...(isNewest ? [] : [newer]), ...(next === null ? [] : [older]));
    });
  };
  turnTo([]);
  return element("div", "", rows, pager);
}

/**
 * @param {string} account
 * @param {LedgerEntry[]} entries
 */
export function accountTable(account, entries) {
  const rows = entries.map((entry) => {
    const isGain = entry.to === account;
    return [
      time(entry.atMs),
      element("b", isGain ? "good" : "bad", `${isGain ? "+" : "−"}${count(entry.amount)}`),
      assetLink(entry.asset),
      isGain ? party(entry.from, "made") : party(entry.to, "destroyed"),
      ...causeOf(entry),
    ];
  });
  return table(["Time", "#Amount", "Asset", "From or to", ...CAUSE], rows, "No goods have moved.");
}

/** @param {LedgerEntry[]} entries */
export function itemTable(entries) {
  const rows = entries.map((entry) => [
    time(entry.atMs),
    party(entry.from, "made"),
    party(entry.to, "destroyed"),
    ...causeOf(entry),
  ]);
  return table(["Time", "From", "To", ...CAUSE], rows, "The ledger has no such item.");
}

const CAUSE = ["Rule", "Operation", "Rules · build"];

/** @type {(entry: LedgerEntry) => Cell[]} */
function causeOf({ rule, operation, ruleVersion, build, contentVersion }) {
  const versions = `${ruleVersion} · ${build}${contentVersion ? ` · content ${contentVersion}` : ""}`;
  return [rule, element("code", "dim", plain(operation)), element("span", "dim", plain(versions))];
}

/** @type {(id: string | null, ifNone: string) => HTMLElement} */
function party(id, ifNone) {
  return id === null ? element("span", "dim", ifNone) : entityLink(id);
}
