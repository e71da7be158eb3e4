import { unpackVector } from "../../text/vector.ts";
import type { TopicTerms } from "../../topic/similarity.ts";
import type { UrlRecord } from "../lane/events.ts";
import { nounSenseOf } from "./concepts.ts";
import { addMention, type LinkFeatures, linkFeaturesOf } from "./link-features.ts";
import { Meanings, type MeaningsState } from "./meanings.ts";
import type { Mention, PageFeatures } from "./page-features.ts";
import { LinkScorer, type ScorerState, type TrainingExample } from "./scorer.ts";
import { Shortlist } from "./shortlist.ts";
import { detached, joinSiblings, setPriority } from "./siblings.ts";
import type { Sketch } from "./sketch.ts";
import { slugOf } from "./url-words.ts";

/** A smaller change of priority is not worth a move in the frontier. */
const NOTABLE_CHANGE = 0.05;
/** Each waiting link is scored again about this often while a small crawl doubles. */
const REVIEWS_PER_DOUBLING = 4;
/** How many anchors are embedded: many while each choice matters, then few enough to cost half as much as the pages. */
const ANCHORS = { atFirst: 1000, perPage: 3 };

/** What a link model has learnt. The features of each waiting link are stored with its record. */
export interface LinkModelState {
  scorer: ScorerState;
  meanings?: MeaningsState;
  trained: number;
}

/** Learns from each page fetched which waiting links are worth most. The same examples always give the same model. */
export class LinkModel {
  readonly scorer: LinkScorer;
  readonly #waiting = new Map<string, LinkFeatures>();
  readonly #meanings: Meanings | undefined;
  readonly #shortlist = new Shortlist();
  /** Goes round and round the waiting links, a few with each page. */
  #round = this.#waiting.keys();
  readonly #sentenceModel: string | undefined;
  #trained: number;

  /** `meaning` is the topic's vector by `sentenceModel`, and only its vectors count. Without it, words alone do. */
  constructor(terms: TopicTerms, meaning?: Float32Array, sentenceModel?: string, state?: LinkModelState) {
    this.#meanings = meaning && new Meanings(meaning, state?.meanings);
    this.scorer = new LinkScorer(terms, this.#meanings, state?.scorer);
    this.#sentenceModel = sentenceModel;
    this.#trained = state?.trained ?? 0;
  }

  /** Forgets the vectors of most anchors that no waiting link has. */
  save(): LinkModelState {
    this.#meanings?.retain(new Set([...this.#waiting.values()].map(({ text }) => text)));
    return { scorer: this.scorer.state, meanings: this.#meanings?.state, trained: this.#trained };
  }

  saveLink(url: string): LinkFeatures | undefined {
    const link = this.#waiting.get(url);
    return link && detached(link);
  }

  restoreLink(url: string, saved: LinkFeatures): void {
    this.#waiting.set(url, detached(saved));
    this.#noteAnchor(url);
  }

  /** For a record whose page was read. */
  exampleOf({ url, depth, visit }: UrlRecord, features: PageFeatures): TrainingExample {
    const { similarity, embedding, isPortal } = visit!.page!;
    const packed = embedding?.model === this.#sentenceModel ? embedding?.packed : undefined;
    const vector = packed === undefined ? undefined : unpackVector(packed);
    return { url, isSeed: depth === 0, isPortal, similarity, vector, features };
  }

  /** How like the seeds a page is, from 0 to 1. It keeps a branch alive where the topic's terms are too few to. */
  resemblance(features: PageFeatures): number {
    return this.scorer.classifier.worthOf(features, 0);
  }

  /**
   * Takes in a fetched page, and keeps features for those of its links that `isOpen` (not fetched, and in scope).
   * Returns the URLs whose priority has changed enough to be asked for again.
   */
  learn(example: TrainingExample, isOpen: (url: string) => boolean): Iterable<string> {
    const { url, features } = example;
    const link = this.#waiting.get(url) ?? linkFeaturesOf({ url, anchor: [], sense: features.title });
    const worth = this.scorer.learn(example, link);
    setPriority(link, worth);
    this.forget(url);
    const mentions = features.links.filter((mention) => mention.url !== url && isOpen(mention.url));
    // The model cannot read the anchors of a page that it could not read.
    for (const mention of mentions) this.#note(example.vector ? mention : { ...mention, text: undefined }, worth);
    const inText = mentions.filter(({ inMenu }) => !inMenu).map(({ url }) => this.#waiting.get(url)!);
    if (this.#meanings) joinSiblings(inText, worth);
    const changed = mentions.map(({ url }) => url).filter((url) => this.rescore(url));
    this.#trained++;
    for (let left = this.#reviewSize(); left > 0; left--) {
      const url = this.#nextInRound();
      if (this.rescore(url)) changed.push(url);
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
  learnTexts(sketches: [text: string, Sketch][], sentenceModel?: string): string[] {
    if (sentenceModel !== this.#sentenceModel) return [];
    for (const [text, sketch] of sketches) this.#meanings?.addText(text, sketch);
    const read = this.#shortlist.bestFirst().filter(([, link]) => this.#meanings!.has(link.text!));
    return read.map(([url]) => url).filter((url) => this.rescore(url));
  }

  featuresOf(url: string): LinkFeatures | undefined {
    return this.#waiting.get(url);
  }

  /** From 0 to 1. A URL that no page has described, as from a sitemap, is ranked by its own words. */
  priorityOf(url: string): number {
    const waiting = this.#waiting.get(url);
    return (
      waiting?.priority ??
      this.scorer.score(linkFeaturesOf({ url, anchor: [], sense: nounSenseOf(slugOf(url), () => 0) }))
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

  forgetAll(): void {
    this.#waiting.clear();
    this.#shortlist.clear();
  }

  /** For a link that has features. True if its priority changed. */
  rescore(url: string): boolean {
    const link = this.#noteAnchor(url);
    const [before, now] = [link.priority, this.scorer.score(link)];
    if (Math.abs(now - before) <= NOTABLE_CHANGE * before * (1 - before)) return false;
    setPriority(link, now);
    return true;
  }

  #note(mention: Mention, worth: number): void {
    let link = this.#waiting.get(mention.url);
    if (!link) {
      link = linkFeaturesOf(mention);
      this.#waiting.set(mention.url, link);
      this.scorer.countLink(link);
    }
    addMention(link, mention, worth, this.scorer.classifier.affinity(mention.around ?? []));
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

  /** Lists a link for the sentence model while its anchor has no vector. */
  #noteAnchor(url: string): LinkFeatures {
    const link = this.#waiting.get(url)!;
    if (link.text && this.#meanings?.has(link.text) === false) this.#shortlist.add(url, link);
    else this.#shortlist.delete(url);
    return link;
  }
}
