// What this browser remembers for the reader. Where storage is blocked or full, it simply forgets.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // The page works the same; the reader loses only the memory of it.
  }
}

/**
 * A key for this site alone, since several courses can share one origin.
 * @param {string} name
 */
export function siteKey(name) {
  return `${new URL(document.body.dataset.root || ".", location.href).pathname}:${name}`;
}
