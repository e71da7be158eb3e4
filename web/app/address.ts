import { createStore } from "./store.ts";

/** Where the app is. It lives after the "#", so that any server path can serve every view. */
export interface Address {
  path: string[];
  query: Record<string, string | undefined>;
}

type Query = Record<string, string | number | undefined>;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function currentAddress(): Address {
  const [, path = "", query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path: path.split("/").filter(Boolean).map(decoded), query: Object.fromEntries(new URLSearchParams(query)) };
}

export const address = createStore(currentAddress());
addEventListener("hashchange", () => address.set(currentAddress()));

export function link(path: string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#/${path.map(encodeURIComponent).join("/")}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export function go(href: string): void {
  location.hash = href;
}

/** Moves without adding to the browser's history. */
export function replace(href: string): void {
  history.replaceState(null, "", href);
  address.set(currentAddress());
}

/** A link to this view with some of its query changed. */
export function linkHere(changes: Query): string {
  const { path, query } = address.get();
  return link(path, { ...query, ...changes });
}

/** What a view is given of its address. */
export interface ViewProps {
  /** What stood for ":name" in the view's path, or "". */
  name: string;
  query: Address["query"];
}
