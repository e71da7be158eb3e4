import { rememberedStore } from "../app/store.ts";

/** Looks that follow one another closer than this are one visit, so a glance elsewhere does not clear the news. */
const VISIT_MS = 30 * 60_000;

/** Both are by the server's clock, but for `here`. */
interface Look {
  /** Where this visit's news began. */
  since: number;
  /** How far the news went when it was last shown. */
  at: number;
  /** When that was, by this browser's clock. */
  here: number;
}

const last = rememberedStore("last-look");

/** Undefined on the first visit. */
export function sinceLastLook(): number | undefined {
  const look: Look | null = JSON.parse(last.get() ?? "null");
  return look ? (Date.now() - look.here < VISIT_MS ? look.since : look.at) : undefined;
}

export const noteLook = (since: number, at: number): void =>
  last.set(JSON.stringify({ since, at, here: Date.now() } satisfies Look));
