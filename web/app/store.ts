import { useEffect, useState } from "preact/hooks";

/** A value outside the component tree, which components can follow. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.get);
  useEffect(() => {
    setSeen(store.get);
    return store.subscribe(() => setSeen(store.get));
  }, [store]);
  return store.get();
}

/** A text that this browser remembers. Stages of one API Gateway share an origin, so the key holds the path. */
export function rememberedStore(name: string): Store<string | undefined> {
  const key = `vortal:${location.pathname}:${name}`;
  const read = (): string | undefined => localStorage.getItem(key) ?? undefined;
  const store = createStore(read());
  store.subscribe(() => (store.get() ? localStorage.setItem(key, store.get()!) : localStorage.removeItem(key)));
  addEventListener("storage", (event) => event.key === key && store.set(read()));
  return store;
}
