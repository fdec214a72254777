// What the server's calls under /console/api give.

/** @typedef {{x: number, y: number, z: number, space?: string}} Position */
/** @typedef {{name: string, width: number, height: number, wallSize: number, walls: string[]}} Space */
/** @typedef {{cellSize: number, viewRadius: number, spaces: Space[]}} World */

/**
 * @typedef {object} About
 * @property {string} game
 * @property {number} tickMs
 * @property {string[]} kinds
 * @property {string[]} publicContent The names of the records that clients may read.
 * @property {number} listed The most rows in a list.
 * @property {World | null} world
 * @property {boolean} mayWrite
 * @property {boolean} mayPlay
 */

/**
 * What a view is shown with.
 *
 * @typedef {object} Visit
 * @property {About} about
 * @property {string} argument What follows the view's name in the address.
 * @property {AbortSignal} signal It aborts when the view is left.
 */

/**
 * @typedef {{atMs: number, id: string, entity: string, from: number, to: number, epoch: number, at: Position | null,
 *   pauseMs: number}} Handoff
 */

/**
 * @typedef {object} Report
 * @property {number} nowMs
 * @property {number} startedAtMs
 * @property {number} port
 * @property {string} build
 * @property {string} ruleVersion
 * @property {boolean} ready
 * @property {boolean} draining
 * @property {{connections: number, entities: number, peers: number, handoffs: number, matchesSettled: number}} counts
 * @property {{id: number, entities: number, healthy: boolean}[]} nodes
 * @property {Handoff[]} handoffs
 */

/** @typedef {{id: number, draining: boolean, silentMs: number, loads: Record<string, number>}} Member */
/** @typedef {{id: string, host: string, own: boolean, nodes: Member[], report: Report | null}} Server */
/** @typedef {{nowMs: number, servers: Server[], owners: number[]}} Cluster */

/** @typedef {{atMs: number, count: number, p50Ms: number, p99Ms: number, maxMs: number}} Second */
/** @typedef {{nowMs: number, servers: Record<string, Record<string, Second[]>>}} Timings By server, and then by timing. */

/**
 * @typedef {object} LedgerEntry
 * @property {number} atMs
 * @property {string | null} from
 * @property {string | null} to
 * @property {string} asset
 * @property {number} amount
 * @property {number | null} contentVersion
 * @property {string} operation
 * @property {string} rule
 * @property {string} ruleVersion
 * @property {string} build
 */

/**
 * @typedef {object} Wallet
 * @property {Record<string, number | undefined>} balances
 * @property {Record<string, number | bigint>} [pending]
 * @property {Record<string, {type: string, data: unknown, locked?: true} | undefined>} items
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {"PLAYING" | "IN_REVIEW" | "SETTLED" | "VOIDED"} stage
 * @property {string | null} reason
 * @property {number | null} deadlineMs
 * @property {{player: string, fee: Record<string, number>}[]} entrants
 * @property {{players: {player: string, outcome: string, score: number, rewards: Record<string, number>}[]} | null} result
 */

/**
 * @typedef {object} Row
 * @property {number | null} owner
 * @property {number} epoch
 * @property {string | null} leader
 * @property {string | null} state
 * @property {number} stateVersion
 * @property {{name: string, version: number, visibility: string, json: string}[]} components
 * @property {Position | null} position
 * @property {boolean} online
 * @property {number} timers
 * @property {string | null} problem
 */

/**
 * @typedef {object} SetAsideHandler
 * @property {string} id
 * @property {string} kind
 * @property {string | null} entity
 * @property {string} trigger
 * @property {string} rule
 * @property {"STUCK" | "SLOW" | "CRASH"} reason
 * @property {string} stack
 * @property {number} node
 * @property {string} ruleVersion
 * @property {string} build
 * @property {number} atMs
 * @property {boolean} inForce
 * @property {boolean} wholeKind
 */

/** @typedef {{entity: string, number: number, type: string, reason: string, tries: number, retryAtMs: number}} FailedTimer */
/** @typedef {{entity: string, work: string, reason: string, count: number, lastAtMs: number}} Failure */

/**
 * @typedef {object} Trouble
 * @property {{matches: Match[], setAside: {id: string, problem: string}[]}} stuck
 * @property {SetAsideHandler[]} setAsideHandlers
 * @property {FailedTimer[]} failedTimers
 * @property {number} unrouted
 * @property {{target: string, waiting: number, dead: number, pausedMs: number, disabled: boolean}[]} targets
 * @property {{event: string, target: string, tries: number, problem: string | null}[]} deadLetters
 */

export {};
