// IndexedDB as promises, for src/bin/app/storage.rs.
{
  // What people have stored is found under these two names, so they never change.
  const [DATABASE, STORE] = ["vantage-checkpoint", "outcomes"];

  let database, isSealed;
  const open = () =>
    new Promise((resolve, reject) =>
      Object.assign(indexedDB.open(DATABASE, 1), {
        onupgradeneeded: ({ target }) => target.result.createObjectStore(STORE),
        // A browser closes the connection when the person clears the site's data.
        onsuccess: ({ target }) => resolve(Object.assign(target.result, { onclose: () => (database = undefined) })),
        onerror: ({ target }) => reject(target.error),
      }),
    );

  // Waits for the whole transaction, since a full disk fails only when it commits.
  const transact = async (mode, ask) => {
    if (isSealed) return undefined;
    const transaction = (await (database ??= open())).transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    transaction.commit();
    return new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: () => resolve(request.result), onabort: () => reject(transaction.error) }),
    );
  };

  // A lock outlives no tab, however that tab ends.
  const CLAIM = "vantage claims ";
  let release;

  globalThis.storageServices = {
    load: (key) => transact("readonly", (store) => store.get(key)),
    store: (key, value) => transact("readwrite", (store) => store.put(value, key)),
    remove: (key) => transact("readwrite", (store) => store.delete(key)),
    keys: (prefix) => transact("readonly", (store) => store.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))),
    seal: () => void (isSealed = true),

    claim: (names) =>
      new Promise((granted, refused) => {
        const hold = () => {
          release?.();
          granted();
          return names.length && new Promise((resolve) => (release = resolve));
        };
        navigator.locks.request(CLAIM + JSON.stringify(names), { mode: "shared" }, hold).catch(refused);
      }),
    async claimed() {
      const { held } = await navigator.locks.query();
      return held.flatMap(({ name }) => (name.startsWith(CLAIM) ? JSON.parse(name.slice(CLAIM.length)) : []));
    },
  };
}
