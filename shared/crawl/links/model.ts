import type { Similarity, TopicTerms } from "../../topic/similarity.ts";
import { conceptIn, nounSenseOf, UNKNOWN } from "./concepts.ts";
import { Examples } from "./examples.ts";
import { addMention, type LinkFeatures, linkFeaturesOf } from "./link-features.ts";
import { PageClassifier } from "./page-classifier.ts";
import type { Mention, PageFeatures } from "./page-features.ts";
import { Payoff } from "./payoff.ts";
import { distinct } from "./slots.ts";
import { TopicVector } from "./topic-vector.ts";
import { slugOf } from "./url-words.ts";
import { LINK_WEIGHTS, probability } from "./weights.ts";

export interface TrainingExample {
  url: string;
  isSeed: boolean;
  /** By the terms alone. */
  similarity: Similarity;
  /** By the terms and by likeness together, from 0 to 1. */
  score?: number;
  vector?: Float32Array;
  features: PageFeatures;
}

/** A smaller change of priority is not worth a move in the frontier. */
const NOTABLE_CHANGE = 0.05;
/** Each waiting link is scored again about this often while a small crawl doubles. */
const REVIEWS_PER_DOUBLING = 4;

/** Learns from each page fetched which waiting links are worth most. The same examples always give the same model. */
export class LinkModel {
  readonly #topicVector: TopicVector;
  readonly #examples = new Examples();
  readonly #classifier: PageClassifier;
  readonly #payoff = { classes: new Payoff(1.5), words: new Payoff(1.5), places: new Payoff(8) };
  readonly #waiting = new Map<string, LinkFeatures>();
  /** Goes round and round the waiting links, a few with each page. */
  #round = this.#waiting.entries();
  #trained = 0;

  constructor(terms: TopicTerms) {
    this.#topicVector = new TopicVector(terms);
    this.#classifier = new PageClassifier(this.#topicVector, this.#examples);
  }

  /** How like the seeds a page is, from 0 to 1. It keeps a branch alive where the topic's terms are too few to. */
  resemblance(features: PageFeatures): number {
    return this.#classifier.worthOf(features, 0);
  }

  /**
   * Takes in a fetched page, and keeps features for those of its links that `isOpen` (not fetched, and in scope).
   * Returns the URLs whose priority has changed enough to be asked for again.
   */
  learn(example: TrainingExample, isOpen: (url: string) => boolean): Iterable<string> {
    const worth = this.#classify(example);
    const mentions = example.features.links.filter(({ url }) => url !== example.url && isOpen(url));
    for (const mention of mentions) this.#note(mention, worth);
    const changed = mentions.map(({ url }) => url).filter((url) => this.#rescore(this.#waiting.get(url)!));
    this.#trained++;
    for (let left = this.#reviewSize(); left > 0; left--) {
      const [url, link] = this.#nextInRound();
      if (this.#rescore(link)) changed.push(url);
    }
    return changed;
  }

  /** From 0 to 1. A URL that no page has described, as from a sitemap, is ranked by its own words. */
  priorityOf(url: string): number {
    const waiting = this.#waiting.get(url);
    return (
      waiting?.priority ?? this.#score(linkFeaturesOf({ url, anchor: [], sense: nounSenseOf(slugOf(url), () => 0) }))
    );
  }

  /** A redirect: what was known of `from` now holds for `to`. */
  redirect(from: string, to: string): void {
    const link = this.#waiting.get(from);
    if (link && !this.#waiting.has(to)) this.#waiting.set(to, link);
    this.forget(from);
  }

  /** The URL will not be fetched here, or gave no page. */
  forget(url: string): void {
    this.#waiting.delete(url);
  }

  /** Classifies a page, and credits all that led to it with its worth. */
  #classify({ url, isSeed, similarity, features }: TrainingExample): number {
    const isExample = this.#examples.offer(features, similarity.score, isSeed);
    const worth = isExample ? 1 : this.#classifier.worthOf(features, similarity.score);
    if (!isExample) this.#classifier.record(features, worth);
    const { words, places, concept } =
      this.#waiting.get(url) ?? linkFeaturesOf({ url, anchor: [], sense: features.title });
    this.#payoff.classes.record(distinct(concept.classes.concat(conceptIn(features.title).classes)), worth);
    this.#payoff.words.record(words, worth);
    this.#payoff.places.record(places, worth);
    this.forget(url);
    return worth;
  }

  #note(mention: Mention, worth: number): void {
    let link = this.#waiting.get(mention.url);
    if (!link) {
      link = linkFeaturesOf(mention);
      this.#waiting.set(mention.url, link);
      this.#examples.countLink(link.concept);
    }
    addMention(link, mention, worth, this.#classifier.affinity(mention.around ?? []));
  }

  /** All links at first, when each page teaches much; then ever fewer, down to a constant. */
  #reviewSize(): number {
    const { size } = this.#waiting;
    const share = Math.min(1, REVIEWS_PER_DOUBLING / Math.LN2 / this.#trained);
    return Math.ceil(Math.min(share * size, 20 + 50_000 / this.#trained));
  }

  #nextInRound(): [string, LinkFeatures] {
    const next = this.#round.next();
    if (!next.done) return next.value;
    this.#round = this.#waiting.entries();
    return this.#nextInRound();
  }

  /** True if its priority changed. */
  #rescore(link: LinkFeatures): boolean {
    const [before, now] = [link.priority, this.#score(link)];
    if (Math.abs(now - before) <= NOTABLE_CHANGE * before * (1 - before)) return false;
    link.priority = now;
    return true;
  }

  #score({ words, places, concept, uses, prominence, parents, worth, around, repeats }: LinkFeatures): number {
    const classifier = this.#classifier;
    return probability(LINK_WEIGHTS, {
      name: classifier.affinity(words),
      spelled: this.#topicVector.spelledBy(words),
      around: around / (parents || 1),
      repeats: repeats / (parents || 1),
      inMenu: Number(prominence === 0),
      parents: worth / (parents + 0.5),
      gloss: classifier.affinity(concept === UNKNOWN ? words : concept.gloss),
      broader: classifier.affinity(concept.broader),
      covered: this.#topicVector.covers(concept),
      classOverlap: this.#examples.classOverlap(concept),
      unknown: Number(concept === UNKNOWN),
      instance: Number(concept.isInstance && uses !== undefined),
      everyday: Math.log1p(uses ?? 0) / 3,
      classPayoff: this.#payoff.classes.of(concept.classes),
      wordPayoff: this.#payoff.words.of(words),
      placePayoff: this.#payoff.places.of(places),
    });
  }
}
