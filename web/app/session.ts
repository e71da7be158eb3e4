import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { token } from "../api/client.ts";
import { address, replace } from "./address.ts";

/** Takes a token, or the whole link that holds one. */
export function signIn(pasted: string): void {
  // A token may hold any punctuation, some of which a browser escapes in a link.
  const linked = /#token=(\S+)/.exec(pasted)?.[1]?.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
  token.set(linked ?? pasted.trim());
}

/** Signs in from a `#token=...` link, and takes the token out of the address bar and the history. */
export function signInFromLinks(): void {
  const adopt = (): void => {
    if (!location.hash.startsWith("#token=")) return;
    signIn(location.hash);
    replace("#/");
  };
  adopt();
  address.subscribe(adopt);
}

export const CanEdit = createContext(false);

/** False for a read-only token, and for a visitor to a public topic. */
export const useCanEdit = (): boolean => useContext(CanEdit);
