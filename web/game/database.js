// The IndexedDB database that holds Earlier games.

/** @import { Row } from "./game-rows.js" */

const [NAME, VERSION, STORE] = ["nebuta", 1, "games"];

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id", autoIncrement: true });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads the rows and writes those that `update` has changed. It is one transaction, so no other tab comes between.
 * Resolves to the rows as they are then.
 * @param {(rows: Row[]) => Row[]} update It returns an unchanged row as the same object.
 * @returns {Promise<Row[]>}
 */
export async function updateRows(update) {
  const database = await openDatabase();
  const transaction = database.transaction(STORE, "readwrite");
  // This waits for the transaction. A connection left open would block a later version's upgrade.
  database.close();
  const store = transaction.objectStore(STORE);
  const reading = store.getAll();
  return new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    reading.onsuccess = () => {
      /** @type {Row[]} */
      const before = reading.result;
      const after = update(before);
      for (const { id = 0 } of before) if (!after.some((row) => row.id === id)) store.delete(id);
      for (const row of after.filter((row) => !before.includes(row))) store.put(row);
      const written = store.getAll();
      transaction.oncomplete = () => resolve(written.result);
    };
  });
}
