import { useState } from "preact/hooks";
import { type Loaded, type LoadOptions, useLoad } from "./use-load.ts";

export interface Paged<Reply> extends Loaded<Reply[]> {
  /** Set while there are older entries to show. */
  showMore?(): void;
}

/** A list that the API gives a page at a time. A reload reads every page shown again, so none goes stale. */
export function usePages<Cursor, Reply extends { next?: Cursor | null }>(
  question: unknown,
  load: (cursor: Cursor | undefined, signal: AbortSignal) => Promise<Reply>,
  options?: LoadOptions<Reply[]>,
): Paged<Reply> {
  const [wanted, setWanted] = useState(1);
  async function loadAll(signal: AbortSignal): Promise<Reply[]> {
    const pages = [await load(undefined, signal)];
    while (pages.length < wanted && pages.at(-1)!.next != null) pages.push(await load(pages.at(-1)!.next!, signal));
    return pages;
  }
  const loaded = useLoad([question, wanted], loadAll, { live: true, ...options });
  return { ...loaded, showMore: loaded.data?.at(-1)?.next == null ? undefined : () => setWanted(wanted + 1) };
}
