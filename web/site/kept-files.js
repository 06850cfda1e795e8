// Text files in local storage. It is written at once, so nothing is lost when a tab closes.
import { reply } from "./reply.js";

const prefix = "freebody:";

/**
 * A browser may refuse storage altogether, above all to a page inside another site's.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Storage | null}
 */
export function allowedStorage(name) {
  try {
    return window[name];
  } catch {
    return null;
  }
}

const storage = allowedStorage("localStorage");

/** @type {Map<string, () => void>} */
const releases = new Map();
/** @type {Map<string, Promise<unknown>>} */
const claims = new Map();

/**
 * Locks are given only to pages served by HTTPS. Without them, each tab takes the others' files for abandoned.
 * @param {string} path
 * @param {(isFree: boolean) => Promise<void>} hold
 */
function withLock(path, hold) {
  if (!isSecureContext || !storage) return hold(true);
  return navigator.locks.request(prefix + path, { ifAvailable: true }, (lock) => hold(lock !== null));
}

export const keptFiles = {
  /** @param {string} folder */
  list(folder) {
    const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(prefix + folder));
    return keys.map((key) => key.slice(prefix.length));
  },

  /**
   * @param {string} path
   * @returns {{modified: number, text: string} | null}
   */
  read(path) {
    const [, time, text] = /^(\d+)\n(.*)$/s.exec(storage?.getItem(prefix + path) ?? "") ?? [];
    return text === undefined ? null : { modified: Number(time), text };
  },

  /**
   * @param {string} path
   * @param {string} text
   * @param {number} modified
   * @returns {string | null} why it could not be done
   */
  write(path, text, modified) {
    if (!storage) return "This browser does not let the page store anything.";
    try {
      storage.setItem(prefix + path, `${String(modified)}\n${text}`);
      return null;
    } catch {
      return "This browser has no more room for the page. Remove a world from your library or shelf.";
    }
  },

  /** @param {string} path */
  remove(path) {
    storage?.removeItem(prefix + path);
  },

  /**
   * Replies whether nobody held the file. If so, this tab holds it until it is released or the tab goes.
   * @param {string} path
   * @param {import("./types.js").Callback<boolean>} callback
   */
  async claim(path, callback) {
    // A lock that has just been released takes a moment to go.
    await (releases.has(path) ? null : claims.get(path));
    if (releases.has(path)) {
      reply(callback, false);
      return;
    }
    const claim = withLock(
      path,
      (isFree) =>
        new Promise((release) => {
          if (isFree) releases.set(path, release);
          else release();
          reply(callback, isFree);
        }),
    );
    claims.set(path, claim);
  },

  /** @param {string} path */
  release(path) {
    releases.get(path)?.();
    releases.delete(path);
  },
};
