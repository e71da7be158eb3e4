import { Heap } from "./heap.ts";

export interface Waiting {
  url: string;
  host: string;
  priority: number;
  /** Breaks ties: the first found goes first. */
  order: number;
}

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
    this.#current.set(link.url, link);
    if (notBefore > 0) this.#alarms.push({ at: notBefore, ring: () => this.#ready.push(link) });
    else this.#ready.push(link);
  }

  withdraw(url: string): void {
    this.#current.delete(url);
  }

  /** The best link that may start now, if it is among the best `window`. `release` must follow. */
  take(now: number, window: number): Waiting | undefined {
    while ((this.nextAlarm ?? Infinity) <= now) this.#alarms.pop()!.ring();
    while (this.#ahead < window && this.#ready.size > 0) {
      const link = this.#ready.pop()!;
      if (this.#current.get(link.url) !== link) continue;
      const host = this.#hostOf(link.host);
      if (!host.resting) this.#ahead++;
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
    for (let room = this.#perHost - host.active; room > 0 && host.parked.size > 0; ) {
      const link = host.parked.pop()!;
      this.#ahead--;
      if (this.#current.get(link.url) !== link) continue;
      this.#ready.push(link);
      room--;
    }
    if (host.active === 0 && host.parked.size === 0) this.#hosts.delete(name);
  }

  #hostOf(name: string): Host {
    if (!this.#hosts.has(name)) this.#hosts.set(name, { active: 0, parked: new Heap(better), resting: false });
    return this.#hosts.get(name)!;
  }
}
