import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { token } from "../api/client.ts";
import { address, replace } from "./address.ts";
import { createStore } from "./store.ts";

/** Takes a token, or the whole link that holds one. */
export function tokenIn(pasted: string): string {
  // A token may hold any punctuation, some of which a browser escapes in a link.
  return /#token=(\S+)/.exec(pasted)?.[1]?.replace(/%[2-7][\da-f]/gi, decodeURIComponent) ?? pasted.trim();
}

/** The token of a link that was opened while another was signed in, until the user has decided. */
export const offeredToken = createStore<string | undefined>(undefined);

/** Takes the token of a `#token=...` link out of the address bar and the history. It replaces no other unasked. */
export function signInFromLinks(): void {
  const adopt = (): void => {
    if (!location.hash.startsWith("#token=")) return;
    const linked = tokenIn(location.hash);
    if (!token.get()) token.set(linked);
    else if (linked !== token.get()) offeredToken.set(linked);
    replace("#/");
  };
  adopt();
  address.subscribe(adopt);
}

export function acceptOffer(): void {
  token.set(offeredToken.get());
  offeredToken.set(undefined);
}

export const CanEdit = createContext(false);

/** False for a read-only token, and for a visitor to a public topic. */
export const useCanEdit = (): boolean => useContext(CanEdit);
