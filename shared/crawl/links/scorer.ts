import type { Similarity, TopicTerms } from "../../topic/similarity.ts";
import { conceptIn, UNKNOWN } from "./concepts.ts";
import { Examples, type ExamplesState } from "./examples.ts";
import type { LinkFeatures } from "./link-features.ts";
import type { Meanings } from "./meanings.ts";
import { type ClassifierState, PageClassifier } from "./page-classifier.ts";
import type { PageFeatures } from "./page-features.ts";
import { Payoff, type PayoffState } from "./payoff.ts";
import { promiseBeside } from "./siblings.ts";
import { distinct } from "./slots.ts";
import { TopicVector } from "./topic-vector.ts";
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

type Feature = "classes" | "words" | "places";

export interface ScorerState extends Record<Feature, PayoffState> {
  examples: ExamplesState;
  classifier: ClassifierState;
}

/** What the fetched pages have taught, and the priority that it gives a link. */
export class LinkScorer {
  readonly classifier: PageClassifier;
  readonly #topicVector: TopicVector;
  readonly #examples: Examples;
  readonly #payoff: Record<Feature, Payoff>;
  readonly #meanings: Meanings | undefined;

  constructor(terms: TopicTerms, meanings: Meanings | undefined, state?: ScorerState) {
    this.#meanings = meanings;
    this.#topicVector = new TopicVector(terms);
    this.#examples = new Examples(state?.examples);
    this.classifier = new PageClassifier(this.#topicVector, this.#examples, state?.classifier);
    this.#payoff = {
      classes: new Payoff(1.5, state?.classes),
      words: new Payoff(1.5, state?.words),
      places: new Payoff(8, state?.places),
    };
  }

  /** All that it has learnt, in tables of a fixed size. */
  get state(): ScorerState {
    const { classes, words, places } = this.#payoff;
    const payoff = { classes: classes.state, words: words.state, places: places.state };
    return { ...payoff, examples: this.#examples.state, classifier: this.classifier.state };
  }

  /** Returns a page's worth, and credits the link that led to it with that. */
  learn({ isSeed, isPortal, similarity, vector, features }: TrainingExample, link: LinkFeatures): number {
    const meanings = this.#meanings;
    const isExample = this.#examples.offer(features, similarity.score, isSeed);
    const meaning = vector && meanings?.ofPage(vector);
    const worth = isExample ? 1 : this.classifier.worthOf(features, similarity.score, meaning, meanings?.hasSeeds);
    if (!isExample) this.classifier.record(features, worth);
    else if (vector && !(isSeed && isPortal)) meanings?.addExample(vector, features.name, isSeed);
    meanings?.record(vector, link.text, worth);
    this.#payoff.classes.record(
      distinct(conceptIn(link.sense).classes.concat(conceptIn(features.title).classes)),
      worth,
    );
    this.#payoff.words.record(link.words, worth);
    this.#payoff.places.record(link.places, worth);
    return worth;
  }

  countLink({ sense }: LinkFeatures): void {
    this.#examples.countLink(conceptIn(sense));
  }

  /** What a link's priority is made of, for fitting the weights. */
  signalsOf(link: LinkFeatures): Partial<Signals<typeof LINK_WEIGHTS_WITH_MEANING>> {
    return { ...this.#wordSignals(link), ...this.#meaningSignals(link) };
  }

  /** The same for the worth of a page that is about to be learnt. */
  pageSignalsOf({ features, similarity, vector }: TrainingExample): Record<string, number> {
    return { ...this.classifier.signalsOf(features, similarity.score), ...(vector && this.#meanings?.ofPage(vector)) };
  }

  /** From 0 to 1. */
  score(link: LinkFeatures): number {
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
    sense,
    prominence,
    parents,
    worth,
    around,
    repeats,
  }: LinkFeatures): Signals<typeof LINK_WEIGHTS> {
    const { classifier } = this;
    const [concept, uses] = [conceptIn(sense), sense?.uses];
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
