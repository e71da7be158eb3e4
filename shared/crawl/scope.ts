import picomatch from "picomatch";
import { languageCode } from "../text/language-code.ts";
import { normaliseUrl, originOf, siteOf } from "../text/url.ts";
import { scopeOf, type TopicDefinition } from "../topic/definition.ts";
import type { Path } from "./lane/events.ts";
import { type Lane, redirectChainOf } from "./lane/lane.ts";

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** As in .gitignore, a glob with no slash holds in any folder, and one that ends in a slash for all that is under it. */
function matcherOf(glob: string): (path: string) => boolean {
  const rooted = glob.startsWith("/") ? glob : `${/\/./.test(glob) ? "/" : "/**/"}${glob}`;
  const pattern = decoded(rooted)
    .replace(/(?<=.)\/$/, "/**")
    .replace(/[()|+]/g, "\\$&");
  return picomatch(pattern, { dot: true, nonegate: true, noextglob: true, windows: false });
}

/** Which addresses a crawl may fetch, and which pages it may keep. */
export class Scope {
  readonly #topic: TopicDefinition;
  readonly #lane: Lane;
  readonly #include: ((path: string) => boolean)[];
  readonly #exclude: ((path: string) => boolean)[];
  #seeds: Set<string> | undefined;
  #sites: Set<string> | undefined;

  constructor(topic: TopicDefinition, lane: Lane) {
    this.#topic = topic;
    this.#lane = lane;
    this.#include = topic.crawl.include?.map(matcherOf) ?? [];
    this.#exclude = topic.crawl.exclude?.map(matcherOf) ?? [];
  }

  /** Why a page at this address is not kept, if it is not. `include` names pages, so it bars no sitemap or feed. */
  objectionTo(url: string, role: Path["role"] = "page"): string | undefined {
    if (!this.#hasSite(siteOf(url))) return "it is not on a seed's site";
    if (this.#include.length + this.#exclude.length === 0) return undefined;
    const path = decoded(url.slice(originOf(url).length).split(/[?#]/, 1)[0]!);
    const excluded = this.#exclude.findIndex((matches) => matches(path));
    if (excluded >= 0) return `crawl.exclude has ${this.#topic.crawl.exclude![excluded]}`;
    const isIncluded =
      role === "listing" || this.#include.length === 0 || this.#include.some((matches) => matches(path));
    return isIncluded ? undefined : "its path matches nothing in crawl.include";
  }

  /** A seed is fetched whatever its path, for its links. */
  mayFetch(url: string, role?: Path["role"]): boolean {
    return !this.objectionTo(url, role) || this.#isSeed(url);
  }

  /** A page whose language cannot be told is kept. */
  hasLanguage(language: string | undefined): boolean {
    const { languages = [] } = this.#topic.crawl;
    return !language || languages.length === 0 || languages.some((wanted) => languageCode(wanted) === language);
  }

  /** To be called when a redirect has been recorded, since it may be a seed's. */
  redirected(): void {
    this.#seeds = this.#sites = undefined;
  }

  #isSeed(url: string): boolean {
    if (this.#topic.seeds.length === 0) return this.#lane.urls.get(url)?.depth === 0;
    if (!this.#seeds) this.#followSeeds();
    return this.#seeds!.has(url);
  }

  #hasSite(site: string): boolean {
    if (scopeOf(this.#topic) === "web") return true;
    if (this.#topic.seeds.length === 0) return this.#lane.seedSites.has(site);
    if (!this.#sites) this.#followSeeds();
    return this.#sites!.has(site);
  }

  /** A seed's site is also the one where its redirects end, but not one that they only pass through. */
  #followSeeds(): void {
    [this.#seeds, this.#sites] = [new Set(), new Set()];
    for (const seed of this.#topic.seeds.flatMap((given) => normaliseUrl(given) ?? [])) {
      this.#sites.add(siteOf(seed));
      for (const url of redirectChainOf(this.#lane, seed)) {
        this.#seeds.add(url);
        if (!this.#lane.urls.get(url)?.visit?.to) this.#sites.add(siteOf(url));
      }
    }
  }
}
