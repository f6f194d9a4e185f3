// What a tab keeps across a reload: only what its user typed, and never a result.

/** @typedef {'user' | 'question' | 'unsent' | 'draft' | 'ran' | 'history' | 'route'} Key */

/** @param {Key} key */
export const get = key => sessionStorage.getItem(key) ?? '';

/** @type {(key: Key, value: string) => void} */
export function set(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The storage is full. An older value must not come back in this one's place.
    sessionStorage.removeItem(key);
  }
}

export const clear = () => sessionStorage.clear();

/** For a session that has run out. Its user has not left, and what they were typing waits for them. */
export function keepOnlyDrafts() {
  sessionStorage.removeItem('history');
  sessionStorage.removeItem('ran');
}
