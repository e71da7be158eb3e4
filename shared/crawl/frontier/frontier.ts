import { Heap } from "./heap.ts";

export interface Waiting {
  url: string;
  host: string;
  priority: number;
  /** Breaks ties: the first found goes first. */
  order: number;
}

const SMALL_WINDOW = 64;

interface Host {
  active: number;
  /** Links whose turn came while the host was busy or resting. */
  parked: Heap<Waiting>;
  resting: boolean;
}

const better = (a: Waiting, b: Waiting): boolean =>
  a.priority === b.priority ? a.order < b.order : a.priority > b.priority;

/** The links waiting to be fetched: best first, but never more at once from one host than it can take. */
export class Frontier {
  readonly #perHost: number;
  /** The current entry of each waiting URL. An entry in a heap that is not here was replaced or taken. */
  readonly #current = new Map<string, Waiting>();
  readonly #ready = new Heap(better);
  readonly #hosts = new Map<string, Host>();
  readonly #alarms = new Heap<{ at: number; ring(): void }>((a, b) => a.at < b.at);
  /** Links under way, and better links than any ready one that wait only for their host's pace. */
  #ahead = 0;
  /** The priority of the last link that fitted the window, once the window has been full. */
  edge: number | undefined;
  /** Its best link was below the floor when last asked. */
  isHeldBack = false;

  constructor(perHost: number) {
    this.#perHost = perHost;
  }

  get size(): number {
    return this.#current.size;
  }

  /** When a resting host or a postponed link is next due. */
  get nextAlarm(): number | undefined {
    return this.#alarms.peek()?.at;
  }

  /** Adds a link, or gives a waiting one a new priority. */
  offer(link: Waiting, notBefore = 0): void {
    if (this.#current.get(link.url)?.priority === link.priority) return;
    if (this.#ready.size > 2 * this.#current.size + 1000) this.#ready.retain((entry) => this.#isCurrent(entry));
    this.#current.set(link.url, link);
    if (notBefore > 0) this.#alarms.push({ at: notBefore, ring: () => this.#ready.push(link) });
    else this.#ready.push(link);
  }

  /** About the best `count`, for showing. */
  best(count: number): Waiting[] {
    const heaps = [this.#ready, ...[...this.#hosts.values()].slice(0, 100).map(({ parked }) => parked)];
    const leading = heaps.flatMap((heap) => heap.leading(8 * count)).filter((link) => this.#isCurrent(link));
    return leading.sort((a, b) => (better(a, b) ? -1 : 1)).slice(0, count);
  }

  withdraw(url: string): void {
    this.#current.delete(url);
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
        return undefined;
      }
      const host = this.#hostOf(link.host);
      if (!host.resting) this.#ahead++;
      this.edge = this.#ahead >= window ? link.priority : undefined;
      if (host.resting || host.active >= this.#perHost) host.parked.push(link);
      else {
        host.active++;
        this.#current.delete(link.url);
        return link;
      }
    }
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
    if (!this.#hosts.has(name)) this.#hosts.set(name, { active: 0, parked: new Heap(better), resting: false });
    return this.#hosts.get(name)!;
  }
}
