import { parseJson } from "./json.js";

const DOWNLOAD_MS = 120_000;

/**
 * Fetches a record of the game's public content over HTTP, from the first server that gives it.
 *
 * @param {string[]} urls the servers' WebSocket addresses
 * @param {string} name
 * @param {number} version 0 for the one that the server runs
 * @returns {Promise<any>}
 */
export async function fetchContent(urls, name, version) {
  const path = `public-content/${encodeURIComponent(name)}${version === 0 ? "" : `?version=${version}`}`;
  let reason = "";
  for (const url of urls) {
    try {
      const response = await fetch(new URL(path, url.replace(/^ws/, "http")), {
        signal: AbortSignal.timeout(DOWNLOAD_MS),
      });
      if (response.ok) {
        return parseJson(await response.text());
      }
      const problem = await response.json().catch(() => ({}));
      reason = `the server answered ${response.status}. ${problem.detail ?? ""}`;
    } catch (error) {
      reason = String(error);
    }
  }
  throw new Error(`The content ${name} cannot be fetched: ${reason}`);
}
