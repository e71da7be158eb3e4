import { documentAt, rowOf } from "../../index/document-number.ts";
import { nameMarker, PASSAGES, readMention } from "../../index/markers.ts";
import { nameIn } from "../../index/names.ts";
import { type Occurrences, placesIn } from "../../index/positions.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { type Clause, type Query, soughtClauses } from "../query/query.ts";
import { admits, type Plan, scoreOf, scorerOf } from "./plan.ts";
import { saturated, topicBoost } from "./scores.ts";
import { occurrencesOf } from "./terms.ts";
import { type BestPassage, type Match, Top } from "./top.ts";

// Chosen on half of the queries for each of three manuals.
/** The best passage's score counts this much beside the whole page's. */
const PASSAGE_WEIGHT = 2;
/** In words. */
const USUAL_PASSAGE = 100;
const USUAL_HEADING = 4;
/** What a word in a heading of usual length adds to its saturated count, and one in the page's title. */
const HEADING_BONUS = 0.1;
const TITLE_SHARE = 0.25;
/** What a passage gets, for each word, when the query is its name; then more if that is whole, and spelled so. */
const NAME_BONUS = 0.5;
const WHOLE_BONUS = 0.3;
const SPELLING_BONUS = 0.5;
const MOST_NAMED = 10;

/** What it takes to score the passages of any page. */
export interface Structure {
  bounds: Occurrences;
  name: string;
  named: Occurrences;
  /** For each form of a clause, its terms. */
  clauses: { clause: Clause; forms: Occurrences[][] }[];
}

export async function structureOf(index: Snapshot, { clauses, text = "" }: Query): Promise<Structure | undefined> {
  const sought = soughtClauses(clauses);
  if (!index.hasStructure || sought.length === 0) return undefined;
  const placed = (term: string): Promise<Occurrences> => occurrencesOf(index, term);
  const formsOf = async (clause: Clause): Promise<Structure["clauses"][number]> => ({
    clause,
    forms: await Promise.all(clause.forms.map(({ phrase }) => Promise.all(phrase.map(placed)))),
  });
  const name = nameIn((sought.length === 1 && sought[0]!.forms[0]?.completion) || text);
  const [bounds, named, found] = await Promise.all([
    placed(PASSAGES),
    placed(nameMarker(name)),
    Promise.all(sought.map(formsOf)),
  ]);
  return { bounds, name, named, clauses: found };
}

/** Where terms stand in a row. */
function startsOf(phrase: Occurrences[], document: number): number[] {
  let starts = placesIn(phrase[0]!, document);
  for (let offset = 1; offset < phrase.length && starts.length > 0; offset++) {
    const places = placesIn(phrase[offset]!, document);
    let at = 0;
    starts = starts.filter((start) => {
      while (at < places.length && places[at]! < start + offset) at++;
      return places[at] === start + offset;
    });
  }
  return starts;
}

/** The best pages that have the query as a name, however low their words put them. */
export function namedMatches(plan: Plan, { named }: Structure): Match[] {
  const top = new Top(plan.index, MOST_NAMED);
  named.postings.forEach(({ rows }, segment) => {
    for (const row of rows) {
      const document = documentAt(segment, row);
      if (admits(plan, document)) top.offer(document, scoreOf(plan, document));
    }
  });
  return top.matches();
}

/** A page's passages by their places. The first is its title with the text before any heading. */
class Outline {
  readonly size: number;
  readonly #bounds: number[];
  readonly #titleEnd: number;
  readonly #end: number;

  constructor(index: Snapshot, document: number, bounds: number[]) {
    const { length, titleLength } = index.columnsOf(document);
    this.size = 1 + (bounds.length >> 1);
    this.#bounds = bounds;
    this.#titleEnd = titleLength[rowOf(document)]!;
    this.#end = length[rowOf(document)]! + 1;
  }

  /** Past the last passage, where the main text ends. */
  start(passage: number): number {
    return passage === 0 ? 0 : passage < this.size ? this.#bounds[2 * passage - 2]! : this.#end;
  }

  headingEnd(passage: number): number {
    return passage === 0 ? this.#titleEnd : this.#bounds[2 * passage - 1]!;
  }
}

/** Adds a clause's BM25 to each passage that has it. A word of the title holds for all passages in part. */
function addClause(scores: Float64Array, outline: Outline, places: number[], weight: number): void {
  const given = places[0]! < outline.headingEnd(0) ? TITLE_SHARE : 0;
  for (let passage = 0, at = 0; passage < outline.size; passage++) {
    const [start, end, first] = [outline.start(passage), outline.start(passage + 1), at];
    while (at < places.length && places[at]! < end) at++;
    let score = given;
    if (at > first) {
      const headingEnd = outline.headingEnd(passage);
      score += (1 - given) * saturated(at - first, (end - start) / USUAL_PASSAGE);
      if (places[first]! < headingEnd) score += (2 * HEADING_BONUS) / (1 + (headingEnd - start) / USUAL_HEADING);
    }
    scores[passage]! += weight * score;
  }
}

export function bestPassage(plan: Plan, { bounds, name, named, clauses }: Structure, document: number): BestPassage {
  const { index } = plan;
  const outline = new Outline(index, document, placesIn(bounds, document));
  const scores = new Float64Array(outline.size);
  for (const { clause, forms } of clauses) {
    const found = forms.map((phrase) => startsOf(phrase, document)).filter(({ length }) => length > 0);
    const places = found.length > 1 ? found.flat().sort((a, b) => a - b) : found[0];
    if (places) addClause(scores, outline, places, scorerOf(plan, clause).weight);
  }
  const allWeights = plan.scorers.reduce((sum, { weight }) => sum + weight, 0);
  const mentions = placesIn(named, document).map((mention) => readMention(mention, name));
  for (const { passage, isWhole, isSpelledSo } of mentions) {
    scores[passage]! += allWeights * (NAME_BONUS + (isWhole ? WHOLE_BONUS : 0) + (isSpelledSo ? SPELLING_BONUS : 0));
  }
  let best = 0;
  for (let passage = 1; passage < scores.length; passage++) if (scores[passage]! > scores[best]!) best = passage;
  const points = PASSAGE_WEIGHT * scores[best]! * topicBoost(index.columnsOf(document).staticRank[rowOf(document)]!);
  // A title with no text of its own stands for the first passage.
  const number = best === 0 && outline.size > 1 && outline.start(1) <= outline.headingEnd(0) + 1 ? 1 : best;
  return { number, isNamed: mentions.some(({ passage }) => passage === best), points };
}

export function addPassages(plan: Plan, structure: Structure, matches: Match[]): void {
  for (const match of matches) {
    match.passage = bestPassage(plan, structure, match.document);
    match.score += match.passage.points;
  }
}
