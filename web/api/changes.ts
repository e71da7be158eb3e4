import { createStore } from "../app/store.ts";

/** Counts the times that what the server holds may have changed: the user did something, or came back to the tab. */
export const changes = createStore(0);

export const noteChange = (): void => changes.set(changes.get() + 1);

document.addEventListener("visibilitychange", () => document.hidden || noteChange());
