import type { Similarity, TopicTerms } from "../../topic/similarity.ts";
import { conceptIn, nounSenseOf, UNKNOWN } from "./concepts.ts";
import { Examples } from "./examples.ts";
import { addMention, type LinkFeatures, linkFeaturesOf } from "./link-features.ts";
import { Meanings } from "./meanings.ts";
import { PageClassifier } from "./page-classifier.ts";
import type { Mention, PageFeatures } from "./page-features.ts";
import { Payoff } from "./payoff.ts";
import { Shortlist } from "./shortlist.ts";
import { joinSiblings, promiseBeside, setPriority } from "./siblings.ts";
import type { Sketch } from "./sketch.ts";
import { distinct } from "./slots.ts";
import { TopicVector } from "./topic-vector.ts";
import { slugOf } from "./url-words.ts";
import {
  LINK_WEIGHTS,
  LINK_WEIGHTS_FROM_PORTAL,
  LINK_WEIGHTS_WITH_MEANING,
  logistic,
  logOdds,
  probability,
  type Signals,
  UNREAD_LINK_WEIGHTS,
} from "./weights.ts";

export interface TrainingExample {
  url: string;
  isSeed: boolean;
  /** It is there to lead to other pages, so its meaning is not the topic's. */
  isPortal?: boolean;
  /** By the terms alone. */
  similarity: Similarity;
  /** Absent without the sentence model, and for a page in a language that it does not know. */
  vector?: Float32Array;
  features: PageFeatures;
}

/** A smaller change of priority is not worth a move in the frontier. */
const NOTABLE_CHANGE = 0.05;
/** Each waiting link is scored again about this often while a small crawl doubles. */
const REVIEWS_PER_DOUBLING = 4;
/** How many anchors are embedded: many while each choice matters, then few enough to cost half as much as the pages. */
const ANCHORS = { atFirst: 1000, perPage: 3 };

/** Learns from each page fetched which waiting links are worth most. The same examples always give the same model. */
export class LinkModel {
  readonly #topicVector: TopicVector;
  readonly #examples = new Examples();
  readonly #classifier: PageClassifier;
  readonly #payoff = { classes: new Payoff(1.5), words: new Payoff(1.5), places: new Payoff(8) };
  readonly #waiting = new Map<string, LinkFeatures>();
  readonly #meanings: Meanings | undefined;
  readonly #shortlist = new Shortlist();
  /** Goes round and round the waiting links, a few with each page. */
  #round = this.#waiting.keys();
  #trained = 0;

  /** `meaning` is the sentence model's vector for the topic. Without it, words alone count. */
  constructor(terms: TopicTerms, meaning?: Float32Array) {
    this.#meanings = meaning && new Meanings(meaning);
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
    // The model cannot read the anchors of a page that it could not read.
    for (const mention of mentions) this.#note(example.vector ? mention : { ...mention, text: undefined }, worth);
    if (this.#meanings)
      joinSiblings(
        mentions.flatMap(({ url, inMenu }) => (inMenu ? [] : this.#waiting.get(url)!)),
        worth,
      );
    const changed = mentions.map(({ url }) => url).filter((url) => this.#rescore(url));
    this.#trained++;
    for (let left = this.#reviewSize(); left > 0; left--) {
      const url = this.#nextInRound();
      if (this.#rescore(url)) changed.push(url);
    }
    return changed;
  }

  /** The texts that are most worth a vector now, if the crawl has earned any more. */
  textsToEmbed(most: number): string[] {
    const meanings = this.#meanings;
    const count = Math.min(most, ANCHORS.atFirst + ANCHORS.perPage * this.#trained - (meanings?.size ?? Infinity));
    if (!meanings || count <= 0) return [];
    const anchors = this.#shortlist.bestFirst().map(([, link]) => link.text!);
    return [...new Set([...meanings.awaitedTitles, ...anchors])].slice(0, count);
  }

  /** Takes in the vectors of texts. Returns the URLs whose priority has changed. */
  learnTexts(sketches: [text: string, Sketch][]): string[] {
    for (const [text, sketch] of sketches) this.#meanings?.addText(text, sketch);
    const read = this.#shortlist.bestFirst().filter(([, link]) => this.#meanings!.has(link.text!));
    return read.map(([url]) => url).filter((url) => this.#rescore(url));
  }

  /** What a waiting link's priority is made of, for fitting the weights. */
  signalsOf(url: string): Partial<Signals<typeof LINK_WEIGHTS_WITH_MEANING>> {
    const link = this.#waiting.get(url)!;
    return { ...this.#wordSignals(link), ...this.#meaningSignals(link) };
  }

  /** The same for the worth of a page that is about to be learnt. */
  pageSignalsOf({ features, similarity, vector }: TrainingExample): Record<string, number> {
    return { ...this.#classifier.signalsOf(features, similarity.score), ...(vector && this.#meanings?.ofPage(vector)) };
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
    this.#shortlist.delete(url);
  }

  /** Classifies a page, and credits all that led to it with its worth. */
  #classify({ url, isSeed, isPortal, similarity, vector, features }: TrainingExample): number {
    const isExample = this.#examples.offer(features, similarity.score, isSeed);
    const worth = isExample
      ? 1
      : this.#classifier.worthOf(
          features,
          similarity.score,
          vector && this.#meanings?.ofPage(vector),
          this.#meanings?.hasSeeds,
        );
    if (isExample && vector && !(isSeed && isPortal)) this.#meanings?.addExample(vector, features.name, isSeed);
    if (!isExample) this.#classifier.record(features, worth);
    const link = this.#waiting.get(url) ?? linkFeaturesOf({ url, anchor: [], sense: features.title });
    const { words, text, places, concept } = link;
    setPriority(link, worth);
    this.#meanings?.record(vector, text, worth);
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

  #nextInRound(): string {
    const next = this.#round.next();
    if (!next.done) return next.value;
    this.#round = this.#waiting.keys();
    return this.#nextInRound();
  }

  /** True if its priority changed. */
  #rescore(url: string): boolean {
    const link = this.#waiting.get(url)!;
    if (link.text && this.#meanings?.has(link.text) === false) this.#shortlist.add(url, link);
    else this.#shortlist.delete(url);
    const [before, now] = [link.priority, this.#score(link)];
    if (Math.abs(now - before) <= NOTABLE_CHANGE * before * (1 - before)) return false;
    setPriority(link, now);
    return true;
  }

  #score(link: LinkFeatures): number {
    const words = this.#wordSignals(link);
    if (!this.#meanings) return probability(LINK_WEIGHTS, words);
    const byWords = logOdds(LINK_WEIGHTS, words);
    const meaning = this.#meaningSignals(link);
    if (!meaning) return probability(UNREAD_LINK_WEIGHTS, { byWords });
    const byMeaning = logOdds(LINK_WEIGHTS_WITH_MEANING, Object.assign(words, meaning));
    return this.#meanings.hasSeeds
      ? logistic(byMeaning)
      : probability(LINK_WEIGHTS_FROM_PORTAL, { byWords, byMeaning });
  }

  #meaningSignals(link: LinkFeatures): Omit<typeof LINK_WEIGHTS_WITH_MEANING, keyof typeof LINK_WEIGHTS> | undefined {
    const anchor = this.#meanings?.ofAnchor(link.text);
    return (
      anchor &&
      Object.assign(anchor, {
        support: Math.log(link.worth + 0.1),
        mentions: Math.log(link.parents || 1),
        ...promiseBeside(link),
      })
    );
  }

  #wordSignals({
    words,
    places,
    concept,
    uses,
    prominence,
    parents,
    worth,
    around,
    repeats,
  }: LinkFeatures): Signals<typeof LINK_WEIGHTS> {
    const classifier = this.#classifier;
    return {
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
    };
  }
}
