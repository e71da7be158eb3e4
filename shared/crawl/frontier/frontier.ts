import { Heap } from "./heap.ts";

export interface Rank {
  priority: number;
  /** Breaks ties: the first found goes first. */
  order: number;
}

export interface Waiting extends Rank {
  url: string;
  host: string;
}

const SMALL_WINDOW = 64;

interface Host {
  active: number;
  /** Links whose turn came while the host was busy or resting. */
  parked: Heap<Waiting>;
  resting: boolean;
}

export const isBetter = (a: Rank, b: Rank): boolean =>
  a.priority === b.priority ? a.order < b.order : a.priority > b.priority;

/** The links waiting to be fetched: best first, but never more at once from one host than it can take. */
export class Frontier {
  readonly #perHost: number;
  /** The current entry of each waiting URL. An entry in a heap that is not here was replaced or taken. */
  readonly #current = new Map<string, Waiting>();
  /** How many of those each host has. */
  readonly #counts = new Map<string, number>();
  readonly #ready = new Heap<Waiting>(isBetter);
  readonly #hosts = new Map<string, Host>();
  readonly #alarms = new Heap<{ at: number; ring(): void }>((a, b) => a.at < b.at);
  /** Links under way, and better links than any ready one that wait only for their host's pace. */
  #ahead = 0;
  /** The priority of the last link that fitted the window, once the window has been full. */
  edge: number | undefined;
  /** Its best link was below the floor when last asked. */
  isHeldBack = false;
  /** When last asked, it had room in the window and no link to give. */
  isStarved = false;

  constructor(perHost: number) {
    this.#perHost = perHost;
  }

  get size(): number {
    return this.#current.size;
  }

  waitingFor(host: string): number {
    return this.#counts.get(host) ?? 0;
  }

  /** When a resting host or a postponed link is next due. */
  get nextAlarm(): number | undefined {
    return this.#alarms.peek()?.at;
  }

  /** Adds a link, or gives a waiting one a new priority. */
  offer(link: Waiting, notBefore = 0): void {
    if (this.#current.get(link.url)?.priority === link.priority) return;
    if (this.#ready.size > 2 * this.#current.size + 1000) this.#ready.retain((entry) => this.#isCurrent(entry));
    if (!this.#current.has(link.url)) this.#counts.set(link.host, this.waitingFor(link.host) + 1);
    this.#current.set(link.url, link);
    if (notBefore > 0) this.#alarms.push({ at: notBefore, ring: () => this.#ready.push(link) });
    else this.#ready.push(link);
  }

  /** About the best `count`, for showing. */
  best(count: number): Waiting[] {
    const heaps = [this.#ready, ...[...this.#hosts.values()].slice(0, 100).map(({ parked }) => parked)];
    const leading = heaps.flatMap((heap) => heap.leading(8 * count)).filter((link) => this.#isCurrent(link));
    return leading.sort((a, b) => (isBetter(a, b) ? -1 : 1)).slice(0, count);
  }

  withdraw(url: string): void {
    const host = this.#current.get(url)?.host;
    if (host === undefined) return;
    this.#current.delete(url);
    if (this.waitingFor(host) > 1) this.#counts.set(host, this.waitingFor(host) - 1);
    else this.#counts.delete(host);
  }

  retain(isKept: (url: string) => boolean): void {
    for (const url of this.#current.keys()) if (!isKept(url)) this.withdraw(url);
    this.#ready.retain((link) => this.#isCurrent(link));
    for (const { parked, resting } of this.#hosts.values()) {
      const before = parked.size;
      parked.retain((link) => this.#isCurrent(link));
      if (!resting) this.#ahead -= before - parked.size;
    }
  }

  /** The best link that may start now, if it is among the best `window`. `release` must follow. */
  take(now: number, window: number, floor: number): Waiting | undefined {
    while ((this.nextAlarm ?? Infinity) <= now) this.#alarms.pop()!.ring();
    while (this.#ahead < window && this.#ready.size > 0) {
      const link = this.#ready.pop()!;
      if (!this.#isCurrent(link)) continue;
      this.isHeldBack = link.priority < floor;
      if (this.isHeldBack) {
        this.#ready.push(link);
        break;
      }
      const host = this.#hostOf(link.host);
      if (!host.resting) this.#ahead++;
      this.edge = this.#ahead >= window ? link.priority : undefined;
      if (host.resting || host.active >= this.#perHost) host.parked.push(link);
      else {
        host.active++;
        this.withdraw(link.url);
        this.isStarved = false;
        return link;
      }
    }
    this.isStarved = this.#ahead < window;
    return undefined;
  }

  release({ host: name }: Waiting): void {
    const host = this.#hostOf(name);
    host.active--;
    this.#ahead--;
    if (!host.resting) this.#unpark(name, host);
  }

  /** Passes over a host until `until`, so that the others go on meanwhile. */
  rest(name: string, until: number): void {
    const host = this.#hostOf(name);
    if (host.resting) return;
    host.resting = true;
    this.#ahead -= host.parked.size;
    const ring = (): void => {
      host.resting = false;
      this.#ahead += host.parked.size;
      this.#unpark(name, host);
    };
    this.#alarms.push({ at: until, ring });
  }

  #unpark(name: string, host: Host): void {
    // Parked links fill the window, so while it is narrow they all compete afresh with links found since.
    const all = this.edge !== undefined && host.parked.size <= SMALL_WINDOW;
    for (let room = all ? Infinity : this.#perHost - host.active; room > 0 && host.parked.size > 0; ) {
      const link = host.parked.pop()!;
      this.#ahead--;
      if (!this.#isCurrent(link)) continue;
      this.#ready.push(link);
      room--;
    }
    if (host.active === 0 && host.parked.size === 0) this.#hosts.delete(name);
  }

  #isCurrent(link: Waiting): boolean {
    return this.#current.get(link.url) === link;
  }

  #hostOf(name: string): Host {
    if (!this.#hosts.has(name))
      this.#hosts.set(name, { active: 0, parked: new Heap<Waiting>(isBetter), resting: false });
    return this.#hosts.get(name)!;
  }
}
