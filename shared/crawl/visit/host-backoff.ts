import { SECOND } from "../../text/duration.ts";

/** One dropped connection is a page's fault. This many in a row are the host's. */
const FAULTS_BEFORE_RESTING = 3;
/** Resting twice as long each time, that is four minutes of silence. */
const FAULTS_BEFORE_GIVING_UP = FAULTS_BEFORE_RESTING + 8;

/** Hosts that have stopped answering, so that a crawl neither hammers one nor tries its every URL in turn. */
export class HostBackoff {
  readonly #hosts = new Map<string, { faults: number; reason: string; restUntil: number }>();

  answered(host: string): void {
    this.#hosts.delete(host);
  }

  /** Returns when the host may be tried again. */
  unanswered(host: string, reason: string, now: number): number {
    const before = this.#hosts.get(host);
    if (before && before.restUntil > now) return before.restUntil;
    const faults = (before?.faults ?? 0) + 1;
    const restUntil = faults < FAULTS_BEFORE_RESTING ? now : now + SECOND * 2 ** (faults - FAULTS_BEFORE_RESTING);
    this.#hosts.set(host, { faults, reason, restUntil });
    return restUntil;
  }

  /** Why the host is left for the next run, if it is. */
  givenUp(host: string): string | undefined {
    const outage = this.#hosts.get(host);
    return outage && outage.faults >= FAULTS_BEFORE_GIVING_UP
      ? `the host has stopped answering: ${outage.reason}`
      : undefined;
  }
}
