// What the main thread and the worker send each other. The types that Python reads or writes have
// twins in page/messages.py, which explains their fields, and they cross as JSON.

/** @typedef {[name: string, ...rest: any[]]} Command */
/** @typedef {[name: string, ...rest: any[]]} Effect */
/** @typedef {[guard: string, expected: string | null, texts: Texts, pictures: string[]]} Write */
/** @typedef {Record<string, string | null>} Texts */
/** @typedef {[layer: string, key: string, markup?: string | null, place?: string | null]} Piece */

/**
 * @typedef {object} Settings
 * @property {string} address
 * @property {boolean} embedded
 * @property {boolean} secrets
 * @property {boolean} wholeMap
 * @property {boolean} invited
 */

/**
 * @typedef {object} Unsent
 * @property {string} view
 * @property {Command[]} commands
 */

/**
 * @typedef {object} Start
 * @property {string} link
 * @property {string} held
 * @property {string} lastScene
 * @property {string} lastView
 * @property {boolean} awaitsFile
 * @property {Unsent | null} unsent
 */

/**
 * @typedef {object} Checkpoint
 * @property {Texts} texts
 * @property {string} [original]
 * @property {string} view
 * @property {string} table
 * @property {string} sceneId
 * @property {string | null} entry
 * @property {boolean} isStored
 */

/**
 * @typedef {object} Begin
 * @property {Settings} settings
 * @property {string} theme
 * @property {Record<string, string>} preferences
 * @property {string[]} stalled
 * @property {Write[]} unfinished
 * @property {[string, string | null, string | null][]} written
 * @property {Start} start
 * @property {Checkpoint | null} checkpoint
 */

/**
 * @typedef {object} Status
 * @property {Write[]} [writes]
 * @property {string} [view]
 * @property {string | null} unsavedId
 * @property {boolean} isAtRisk
 */

/**
 * @typedef {object} Reply
 * @property {any} [result]
 * @property {string} [error]
 * @property {Effect[]} effects
 */

/**
 * @typedef {object} FrameState
 * @property {string} tool
 * @property {string[] | null} carried
 * @property {string} dialog
 * @property {string} page
 * @property {string} inView
 * @property {boolean} hurried
 * @property {number} progress
 * @property {boolean} fighting
 * @property {string} subject
 */

/**
 * @typedef {object} Frame
 * @property {Piece[]} layers
 * @property {Record<string, string>} regions
 * @property {FrameState} state
 * @property {Effect[]} effects
 * @property {boolean} again
 */

/**
 * @typedef {object} Aftermath
 * @property {Effect[]} effects
 * @property {boolean} again
 * @property {Checkpoint | null} checkpoint
 */

/**
 * What Python is made of: compiled WebAssembly, gzipped tars of its modules, and perhaps its memory.
 * @typedef {object} Parts
 * @property {WebAssembly.Module} wasm
 * @property {WebAssembly.Module} pydantic
 * @property {WebAssembly.Module | null} kernel
 * @property {Uint8Array} library
 * @property {Uint8Array} program
 * @property {Uint8Array | null} snapshot
 */

/**
 * `pictures` has the hashes of those that the page has gained since its last message.
 * @typedef {{ pictures?: string[] } & (
 *   | { type: "boot", base: string, wantsSnapshot: boolean, lock: string }
 *   | { type: "part", name: keyof Parts, part: Parts[keyof Parts] }
 *   | { type: "begin", begin: string }
 *   | { type: "command", id: number, command: string, byHost: boolean, seed: string, bytes?: Uint8Array }
 *   | { type: "frame", hurried: boolean }
 *   | { type: "stored", id: number, answer: string }
 *   | { type: "icons", outlines: string }
 * )} ToWorker
 */

/**
 * `isWorking` says that the worker may now be silent for long. Its first word on any message is
 * "heard". A frame that failed is null. `through` is the id of the last command taken.
 * @typedef {{ isWorking?: boolean } & (
 *   | { type: "heard", through: number }
 *   | { type: "locked" }
 *   | { type: "importing" }
 *   | { type: "snapshot", snapshot: Uint8Array<ArrayBuffer> }
 *   | { type: "begun", keys: string }
 *   | { type: "reply", id: number, reply: string, status: string }
 *   | { type: "frame", through: number, frame: string | null, status: string }
 *   | { type: "aftermath", through: number, aftermath: string }
 *   | { type: "store", id: number, request: string }
 *   | { type: "mark", key: string }
 *   | { type: "wake" }
 *   | { type: "done" }
 *   | { type: "died", cause: string }
 * )} FromWorker
 */

/** Ours go under this key, for PyScript has messages of its own on the same channel. */
export const ENVELOPE = "defilade";
