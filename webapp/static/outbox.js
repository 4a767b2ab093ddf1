// An unsent story lives in the browser's own storage, so a lost connection or a closed tab loses nothing.
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("imagenews", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("outbox");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// Where a browser allows no storage, the story is still on the page.
const stored = (work) => opened.then((database) => new Promise((resolve, reject) => {
  const transaction = database.transaction("outbox", "readwrite");
  const request = work(transaction.objectStore("outbox"));
  transaction.oncomplete = () => resolve(request.result);
  transaction.onabort = reject;
})).catch(() => undefined);

export const keep = (name, value) => stored((outbox) => outbox.put(value, name));
export const kept = (name) => stored((outbox) => outbox.get(name));
export const clear = () => stored((outbox) => outbox.clear());
