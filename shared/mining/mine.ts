import { idfOf } from "../lexicon/idf.ts";
import { wordsOf } from "../text/words.ts";
import { type Candidate, type Corpus, corpusOf, type PageVector } from "./corpus.ts";
import type { Proposal, TermList } from "./proposal.ts";
import { EVERYDAY, termhoodOf } from "./termhood.ts";

export type SampleSets<Pages> = Record<"relevant" | "irrelevant" | "control", Pages>;

/** The mean vector of a set of pages, and how many of them hold each candidate. */
interface Profile {
  pages: PageVector[];
  presence: Float64Array;
  holding: Int32Array;
}

interface Ranked {
  id: number;
  strength: number;
}

// The figures below were tuned for the measure in docs/mining.md, which is flat around each of them.
/** The presence that any term is assumed to have, so that one unseen in a few pages is not taken for unique. */
const ASSUMED_PRESENCE = 0.02;
/** Past this, a word's rarity in the dictionary says no more: names would outrank the subject's own words. */
const FULL_WEIGHT_IDF = 7;
/** How strongly a term is preferred for speaking for the pages that the terms before it miss. */
const SPREAD = 2;
const NEGATIVE_SHARE = 0.15;
const DEFINING_SHARE = 0.03;
/** The presence that a defining term needs, and that makes an everyday word, such as "war", a subject's own. */
const MUCH_USED = 0.4;
const TERMHOOD_POWER = 0.25;
/** Each costs some look-ups in the dictionary. */
const MOST_WEIGHED = 5000;

const strongestFirst = (a: Ranked, b: Ranked): number => b.strength - a.strength;

/** From 0 to 1: two uses in a page of 600 words give a half, and further ones ever less. */
const presenceOf = (count: number, words: number): number => count / (count + 0.6 + (1.4 * words) / 600);

function profileOf(pages: PageVector[], size: number): Profile {
  const profile = { pages, presence: new Float64Array(size), holding: new Int32Array(size) };
  for (const { ids, counts, words } of pages) {
    ids.forEach((id, at) => {
      profile.presence[id]! += presenceOf(counts[at]!, words) / pages.length;
      profile.holding[id]!++;
    });
  }
  return profile;
}

const idfOfPhrase = ({ spelling }: Candidate): number => Math.max(...wordsOf(spelling).map(idfOf));

/** One edge of the separation: the candidates that most set `own` apart from `others`, strongest first. */
function edgeOf({ candidates }: Corpus, own: Profile, others: Profile[]): Ranked[] {
  const leastPages = Math.min(2, own.pages.length);
  // With nothing to contrast with, only the dictionary can tell a subject's words from everyday ones.
  const isAlone = others.every(({ pages }) => pages.length === 0);
  const power = isAlone ? 2 : 1;
  return candidates
    .flatMap((candidate, id) => {
      const here = own.presence[id]!;
      const there = Math.max(...others.map(({ presence }) => presence[id]!));
      if (own.holding[id]! < leastPages || here <= there) return [];
      const separation = (here - there) * Math.log((here + ASSUMED_PRESENCE) / (there + ASSUMED_PRESENCE));
      return { id, strength: separation * Math.min(1, idfOfPhrase(candidate) / FULL_WEIGHT_IDF) ** power };
    })
    .sort(strongestFirst)
    .slice(0, MOST_WEIGHED)
    .flatMap(({ id, strength }) => {
      const termhood = termhoodOf(candidates[id]!.spelling);
      const isFiller = termhood === 0 || (isAlone && termhood < EVERYDAY && own.presence[id]! < MUCH_USED);
      return isFiller ? [] : { id, strength: strength * termhood ** (TERMHOOD_POWER * power) };
    })
    .sort(strongestFirst);
}

/** Picks terms one by one, so that a corner of the subject with few samples still gets its terms. */
function spreadOver(pages: PageVector[], ranked: Ranked[], wanted: number): Ranked[] {
  const pool = new Map(ranked.slice(0, 3 * wanted).map((term) => [term.id, { term, uses: [] as [number, number][] }]));
  pages.forEach(({ ids, counts, words }, page) => {
    for (const [at, id] of ids.entries()) pool.get(id)?.uses.push([page, presenceOf(counts[at]!, words)]);
  });
  const covered = new Float64Array(pages.length).fill(1);
  const picked: Ranked[] = [];
  while (picked.length < wanted && pool.size > 0) {
    const need = covered.map((cover) => cover ** -SPREAD);
    let best = { id: -1, worth: -1 };
    for (const [id, { term, uses }] of pool) {
      let [needed, all] = [0, 0];
      for (const use of uses) {
        needed += need[use[0]]! * use[1];
        all += use[1];
      }
      const worth = (term.strength * needed) / all;
      if (worth > best.worth) best = { id, worth };
    }
    const { term, uses } = pool.get(best.id)!;
    pool.delete(best.id);
    picked.push(term);
    for (const [page, presence] of uses) covered[page]! += presence / Math.log2(picked.length + 1);
  }
  return picked;
}

/** Stopford's mining: the leading and trailing edges of what separates the relevant pages from the others. */
export function mineTerms(samples: SampleSets<string[]>, limit: number): Proposal[] {
  const smallest = Math.min(samples.relevant.length, samples.irrelevant.length || Infinity);
  const leastPages = Math.min(smallest, 2 + Math.floor(smallest / 100));
  const corpus = corpusOf([...samples.relevant, ...samples.irrelevant, ...samples.control], leastPages);
  const next = (texts: string[]): Profile => profileOf(corpus.pages.splice(0, texts.length), corpus.candidates.length);
  const sets = {
    relevant: next(samples.relevant),
    irrelevant: next(samples.irrelevant),
    control: next(samples.control),
  };
  const { relevant, irrelevant, control } = sets;
  const given = Object.entries(sets).filter(([, { pages }]) => pages.length > 0);

  const trailing = edgeOf(corpus, irrelevant, [relevant, control]).slice(0, Math.floor(limit * NEGATIVE_SHARE));
  const leading = spreadOver(relevant.pages, edgeOf(corpus, relevant, [irrelevant, control]), limit - trailing.length);
  // A defining term alone puts a page on topic, so it must be both rare in English and used often in the samples.
  const defines = ({ id }: Ranked): boolean =>
    irrelevant.holding[id]! + control.holding[id]! === 0 &&
    relevant.presence[id]! >= MUCH_USED &&
    idfOfPhrase(corpus.candidates[id]!) >= FULL_WEIGHT_IDF;
  const defining = given.length > 1 ? leading.filter(defines).slice(0, Math.ceil(limit * DEFINING_SHARE)) : [];

  const propose = (list: TermList, terms: Ranked[], [best]: Ranked[]): Proposal[] =>
    terms.map(({ id, strength }) => ({
      term: corpus.candidates[id]!.spelling,
      list,
      score: strength / best!.strength,
      reason: `in ${given.map(([set, { holding, pages }]) => `${holding[id]} of ${pages.length} ${set}`).join(", ")}`,
      counts: Object.fromEntries(
        given.map(([set, { holding, pages }]) => [set, { holding: holding[id], of: pages.length }]),
      ),
    }));
  const positive = leading.filter((term) => !defining.includes(term));
  return [
    ...propose("defining", defining, leading),
    ...propose("positive", positive, leading),
    ...propose("negative", trailing, trailing),
  ];
}
