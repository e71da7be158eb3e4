import { hashText } from "../../text/hash.ts";
import { nameOf, originOf } from "../../text/url.ts";

/** A parameter that may name a visit: by its name, or by a value as long as a token. */
const CANDIDATE = /^(sid|[^=]*sess[^=]*)=.|=.{8,}/i;
/** On one page alone, two values that give the same text may be two ids that the site does not know. */
const LEAST_PAGES = 2;

const parametersOf = (url: string): string[] => (url.includes("?") ? url.slice(url.indexOf("?") + 1).split("&") : []);

function without(url: string, name: string): string {
  const kept = parametersOf(url).filter((parameter) => nameOf(parameter) !== name);
  return url.split("?", 1)[0] + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

/**
 * Learns which parameters of a site name a visit, not a page: those whose value makes no difference to several pages.
 * A name cannot tell, since `session_id` is a visit on one site and a talk on another.
 */
export class SessionIds {
  /** The names that were learnt, by origin. */
  readonly #names = new Map<string, Set<string>>();
  /** The skeleton first seen at each URL less one candidate, by that URL's hash. */
  readonly #skeletons = new Map<number, number>();
  readonly #evidence = new Map<string, { samePages: Set<number>; differences: number }>();

  observe(url: string, skeleton: number): void {
    for (const name of parametersOf(url).flatMap((each) => (CANDIDATE.test(each) ? nameOf(each) : []))) {
      const rest = hashText(`${name} ${without(url, name)}`);
      const before = this.#skeletons.get(rest);
      if (before === undefined) {
        this.#skeletons.set(rest, skeleton);
        continue;
      }
      const key = `${originOf(url)} ${name}`;
      const evidence = this.#evidence.get(key) ?? { samePages: new Set(), differences: 0 };
      this.#evidence.set(key, evidence);
      if (before === skeleton) evidence.samePages.add(skeleton);
      else evidence.differences++;
      if (evidence.samePages.size >= Math.max(LEAST_PAGES, evidence.differences + 1)) this.add(url, name);
    }
  }

  add(url: string, name: string): void {
    this.#names.set(originOf(url), (this.#names.get(originOf(url)) ?? new Set<string>()).add(name));
  }

  /** The name of a URL's session id, and the URL without it. */
  find(url: string): { name: string; bare: string } | undefined {
    const names = this.#names.size > 0 ? this.#names.get(originOf(url)) : undefined;
    const name =
      names &&
      parametersOf(url)
        .map(nameOf)
        .find((each) => names.has(each));
    return name === undefined ? undefined : { name, bare: without(url, name) };
  }

  stripAll(urls: string[]): string[] {
    return this.#names.size === 0 ? urls : [...new Set(urls.map((url) => this.find(url)?.bare ?? url))];
  }
}
