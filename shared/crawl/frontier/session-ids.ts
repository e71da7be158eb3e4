import { hashText } from "../../text/hash.ts";
import { nameOf, originOf } from "../../text/url.ts";
import { latest } from "../lane/working-set.ts";

/** A parameter that may name a visit: by its name, or by a value as long as a token. */
const CANDIDATE = /^(sid|[^=]*sess[^=]*)=.|=.{8,}/i;
/** On one page alone, two values that give the same text may be two ids that the site does not know. */
const LEAST_PAGES = 2;

const parametersOf = (url: string): string[] => (url.includes("?") ? url.slice(url.indexOf("?") + 1).split("&") : []);

function without(url: string, name: string): string {
  const kept = parametersOf(url).filter((parameter) => nameOf(parameter) !== name);
  return url.split("?", 1)[0] + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

interface SavedSessionIds {
  learnt: number;
  names: [string, string[]][];
  skeletons: [number, number][];
  evidence: [string, { samePages: number[]; differences: number }][];
}

/** Whether some parameter of a URL could turn out to be a session id. */
export const mayHaveSessionId = (url: string): boolean => parametersOf(url).some((each) => CANDIDATE.test(each));

/**
 * Learns which parameters of a site name a visit, not a page: those whose value makes no difference to several pages.
 * A name cannot tell, since `session_id` is a visit on one site and a talk on another.
 */
export class SessionIds {
  /** How many names it has learnt. */
  learnt: number;
  /** The names, by origin. */
  readonly #names: Map<string, string[]>;
  /** The skeleton first seen at each URL less one candidate, by that URL's hash. */
  readonly #skeletons: Map<number, number>;
  readonly #evidence: Map<string, SavedSessionIds["evidence"][number][1]>;

  constructor(saved?: SavedSessionIds) {
    this.learnt = saved?.learnt ?? 0;
    this.#names = new Map(saved?.names);
    this.#skeletons = new Map(saved?.skeletons);
    this.#evidence = new Map(saved?.evidence);
  }

  save(): SavedSessionIds {
    const [names, skeletons, evidence] = [latest(this.#names), latest(this.#skeletons), latest(this.#evidence)];
    return { learnt: this.learnt, names, skeletons, evidence };
  }

  observe(url: string, skeleton: number): void {
    for (const name of parametersOf(url).flatMap((each) => (CANDIDATE.test(each) ? nameOf(each) : []))) {
      const rest = hashText(`${name} ${without(url, name)}`);
      const before = this.#skeletons.get(rest);
      if (before === undefined) {
        this.#skeletons.set(rest, skeleton);
        continue;
      }
      const key = `${originOf(url)} ${name}`;
      const evidence = this.#evidence.get(key) ?? { samePages: [], differences: 0 };
      this.#evidence.set(key, evidence);
      if (before !== skeleton) evidence.differences++;
      else if (!evidence.samePages.includes(skeleton)) evidence.samePages.push(skeleton);
      if (evidence.samePages.length >= Math.max(LEAST_PAGES, evidence.differences + 1)) this.add(url, name);
    }
  }

  add(url: string, name: string): void {
    const names = this.#names.get(originOf(url)) ?? [];
    if (names.includes(name)) return;
    this.#names.set(originOf(url), [...names, name]);
    this.learnt++;
  }

  /** The name of a URL's session id, and the URL without it. */
  find(url: string): { name: string; bare: string } | undefined {
    const names = this.#names.size > 0 ? this.#names.get(originOf(url)) : undefined;
    const name =
      names &&
      parametersOf(url)
        .map(nameOf)
        .find((each) => names.includes(each));
    return name === undefined ? undefined : { name, bare: without(url, name) };
  }

  stripAll(urls: string[]): string[] {
    return this.#names.size === 0 ? urls : [...new Set(urls.map((url) => this.find(url)?.bare ?? url))];
  }
}
