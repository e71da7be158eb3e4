import type { Similarity, TopicTerms } from "../../topic/similarity.ts";
import { Aim } from "./aim.ts";
import type { Clues, Mention } from "./clues.ts";
import { conceptIn, readingOf, UNKNOWN } from "./concepts.ts";
import { Examples } from "./examples.ts";
import { Payoff } from "./payoff.ts";
import { addMention, type Prospect, prospectOf } from "./prospect.ts";
import { distinct } from "./slots.ts";
import { Taste } from "./taste.ts";
import { slugOf } from "./url-words.ts";
import { LINK_WEIGHTS, probability } from "./weights.ts";

export interface Lesson {
  url: string;
  isSeed: boolean;
  similarity: Similarity;
  clues: Clues;
}

/** A smaller change of priority is not worth a move in the frontier. */
const NOTABLE_CHANGE = 0.05;
/** Each waiting link is scored again about this often while a small crawl doubles. */
const REVIEWS_PER_DOUBLING = 4;

/** Learns from each page fetched which waiting links are worth most. The same lessons always give the same model. */
export class LinkModel {
  readonly #aim: Aim;
  readonly #examples = new Examples();
  readonly #taste: Taste;
  readonly #payoff = { classes: new Payoff(1.5), words: new Payoff(1.5), places: new Payoff(8) };
  readonly #waiting = new Map<string, Prospect>();
  /** Goes round and round the waiting links, a few with each lesson. */
  #round = this.#waiting.entries();
  #lessons = 0;

  static async create(terms: TopicTerms): Promise<LinkModel> {
    return new LinkModel(terms);
  }

  private constructor(terms: TopicTerms) {
    this.#aim = new Aim(terms);
    this.#taste = new Taste(this.#aim, this.#examples);
  }

  /** How like the seeds a page is, from 0 to 1. It keeps a branch alive where the topic's terms are too few to. */
  resemblance(clues: Clues): number {
    return this.#taste.worthOf(clues, 0);
  }

  /**
   * Takes in a fetched page, and keeps clues for those of its links that `isOpen` (not fetched, and in scope).
   * Returns the URLs whose priority has changed enough to be asked for again.
   */
  learn(lesson: Lesson, isOpen: (url: string) => boolean): Iterable<string> {
    const worth = this.#appraise(lesson);
    const mentions = lesson.clues.links.filter(({ url }) => url !== lesson.url && isOpen(url));
    for (const mention of mentions) this.#note(mention, worth);
    const changed = mentions.map(({ url }) => url).filter((url) => this.#rescore(this.#waiting.get(url)!));
    this.#lessons++;
    for (let left = this.#reviewSize(); left > 0; left--) {
      const [url, prospect] = this.#nextInRound();
      if (this.#rescore(prospect)) changed.push(url);
    }
    return changed;
  }

  /** From 0 to 1. A URL with no clues, as from a sitemap, is judged by its own words. */
  priorityOf(url: string): number {
    const waiting = this.#waiting.get(url);
    return waiting?.priority ?? this.#score(prospectOf({ url, anchor: [], reading: readingOf(slugOf(url), () => 0) }));
  }

  /** A redirect: what was known of `from` now holds for `to`. */
  redirect(from: string, to: string): void {
    const prospect = this.#waiting.get(from);
    if (prospect && !this.#waiting.has(to)) this.#waiting.set(to, prospect);
    this.forget(from);
  }

  /** The URL will not be fetched here, or gave no page. */
  forget(url: string): void {
    this.#waiting.delete(url);
  }

  /** Judges a page, and credits all that led to it with its worth. */
  #appraise({ url, isSeed, similarity, clues }: Lesson): number {
    const isExample = this.#examples.offer(clues, similarity.score, isSeed);
    const worth = isExample ? 1 : this.#taste.worthOf(clues, similarity.score);
    if (!isExample) this.#taste.record(clues, worth);
    const { words, places, concept } = this.#waiting.get(url) ?? prospectOf({ url, anchor: [], reading: clues.title });
    this.#payoff.classes.record(distinct(concept.classes.concat(conceptIn(clues.title).classes)), worth);
    this.#payoff.words.record(words, worth);
    this.#payoff.places.record(places, worth);
    this.forget(url);
    return worth;
  }

  #note(mention: Mention, worth: number): void {
    let prospect = this.#waiting.get(mention.url);
    if (!prospect) {
      prospect = prospectOf(mention);
      this.#waiting.set(mention.url, prospect);
      this.#examples.countLink(prospect.concept);
    }
    addMention(prospect, mention, worth, this.#taste.affinity(mention.around ?? []));
  }

  /** All links at first, when each page teaches much; then ever fewer, down to a constant. */
  #reviewSize(): number {
    const { size } = this.#waiting;
    const share = Math.min(1, REVIEWS_PER_DOUBLING / Math.LN2 / this.#lessons);
    return Math.ceil(Math.min(share * size, 20 + 50_000 / this.#lessons));
  }

  #nextInRound(): [string, Prospect] {
    const next = this.#round.next();
    if (!next.done) return next.value;
    this.#round = this.#waiting.entries();
    return this.#nextInRound();
  }

  /** True if its priority changed. */
  #rescore(prospect: Prospect): boolean {
    const [before, now] = [prospect.priority, this.#score(prospect)];
    if (Math.abs(now - before) <= NOTABLE_CHANGE * before * (1 - before)) return false;
    prospect.priority = now;
    return true;
  }

  #score({ words, places, concept, uses, standing, parents, worth, around, repeats }: Prospect): number {
    const taste = this.#taste;
    return probability(LINK_WEIGHTS, {
      name: taste.affinity(words),
      spelled: this.#aim.spelledBy(words),
      around: around / (parents || 1),
      repeats: repeats / (parents || 1),
      inMenu: Number(standing === 0),
      parents: worth / (parents + 0.5),
      gloss: taste.affinity(concept === UNKNOWN ? words : concept.gloss),
      broader: taste.affinity(concept.broader),
      covered: this.#aim.covers(concept),
      kinship: this.#examples.kinship(concept),
      unknown: Number(concept === UNKNOWN),
      instance: Number(concept.isInstance && uses !== undefined),
      everyday: Math.log1p(uses ?? 0) / 3,
      classPayoff: this.#payoff.classes.of(concept.classes),
      wordPayoff: this.#payoff.words.of(words),
      placePayoff: this.#payoff.places.of(places),
    });
  }
}
