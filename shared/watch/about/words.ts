import { wordGraph } from "../../lexicon/graph.ts";
import { idfOf } from "../../lexicon/idf.ts";
import { related, type Synset, synsetOf } from "../../lexicon/synset.ts";
import type { Occurrence } from "../../rating/finder.ts";
import type { Meaning } from "../../rating/meaning.ts";
import { Passage } from "../../rating/passage.ts";
import { meaningsOfQuery } from "../../rating/query.ts";
import { TermReader } from "../../rating/reader.ts";
import { languageOf } from "../../text/language.ts";
import { wordsOf } from "../../text/words.ts";
import { meaningsOfTopic, ownWordsOf, type TopicTerms } from "../../topic/senses.ts";

/** A subject in a user's words, or a topic's terms. */
export type Interest = string | (TopicTerms & { description?: string });

export interface Text {
  title: string;
  text: string;
}

/** What the browsing agent finds of a subject in one text. */
export interface Finding {
  /** The verdict by words alone. */
  isAbout: boolean;
  /** The sentence model is not asked, since the words leave no doubt or are not English. */
  isSettled: boolean;
  /** From 0 to 1: how much of the subject it has through synonyms and narrower words, as "heron" is for "birds". */
  related: number;
  /** How much of the subject it has in the very words, if it lacks the rest. Those make it seem more alike than it is. */
  partial: number;
}

/** The findings, and the texts with which the sentence model is to compare each. */
export interface Findings {
  findings: Finding[];
  subject: string;
  /** Its terms, where a text must be about them all. */
  parts: string[];
  /** WordNet's entries for its terms and for things that fall under them. */
  examples: string[];
  /** Entries on anything at all. */
  background: string[];
}

/** Of each term's likeliest senses. Enough to span a field, at 5 ms each. */
const EXAMPLES = { terms: 8, senses: 2, each: 8, depth: 3, among: 2000 };
/** This gives 129 of WordNet's nouns. */
const BACKGROUND_STEP = 640;

const entryOf = ({ words, gloss }: Synset): string => `${words[0]}: ${gloss}`;
const surest = (occurrences: Occurrence[]): number => Math.max(0, ...occurrences.map(({ chance }) => chance));

function examplesOf({ wanted }: Meaning): string[] {
  const senses = [...wanted].sort((a, b) => b[1] - a[1]).slice(0, EXAMPLES.senses);
  return senses.flatMap(([{ synset }]) => {
    const under: Synset[] = [];
    for (const it of related(synset, ["hyponym", "instance", "domain term"], EXAMPLES.depth))
      if (under.push(it.synset) === EXAMPLES.among) break;
    const length = Math.min(EXAMPLES.each, under.length);
    return [
      synsetOf(synset),
      ...Array.from({ length }, (_, at) => under[Math.floor((at * under.length) / length)]!),
    ].map(entryOf);
  });
}

function backgroundOf(): string[] {
  // A noun's id is a multiple of four.
  const nouns = wordGraph().synsets.filter((id) => id % 4 === 0);
  return Array.from({ length: Math.ceil(nouns.length / BACKGROUND_STEP) }, (_, at) =>
    entryOf(synsetOf(nouns[at * BACKGROUND_STEP]!)),
  );
}

/** By term, where a text has it in a wanted sense, and where the text starts after its title. */
type Judge = (found: Occurrence[][], textStart: number) => Finding;

/** A text is about a subject if it has half of it, counting rare words for more, and surely if its title has every word. */
function subjectJudge(meanings: Meaning[]): Judge {
  const weights = meanings.map(({ term }) => Math.max(1, ...wordsOf(term).map(idfOf)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return (found, textStart) => {
    const shareOf = (credit: (all: Occurrence[]) => number): number =>
      found.reduce((sum, all, term) => sum + weights[term]! * credit(all), 0) / total;
    return {
      isAbout: shareOf(({ length }) => Math.sign(length)) >= 0.5,
      isSettled: found.every((all) => all.some(({ through, place }) => !through && place < textStart)),
      partial: found.every(({ length }) => length > 0)
        ? 0
        : shareOf((all) => Number(all.some(({ through }) => !through))),
      related: shareOf((all) => surest(all.filter(({ through }) => through))),
    };
  };
}

/** As in a crawl, a defining term is enough, and a negative one outweighs the positive ones. */
function topicJudge(lists: string[]): Judge {
  return (found) => {
    const inList = (list: string): Occurrence[] => found.filter((_, term) => lists[term] === list).flat();
    const [isDefined, isWanted, isUnwanted] = ["defining", "positive", "negative"].map(
      (it) => surest(inList(it)) >= 0.5,
    );
    return {
      isAbout: isDefined! || (isWanted! && !isUnwanted),
      isSettled: isDefined! || isUnwanted!,
      partial: 0,
      related: surest([...inList("defining"), ...inList("positive")]),
    };
  };
}

function readingOf(
  interest: Interest,
): Pick<Findings, "subject" | "parts"> & { meanings: Meaning[]; wanted: Meaning[]; judge: Judge } {
  if (typeof interest === "string") {
    const meanings = meaningsOfQuery({ query: interest, senses: [] });
    return {
      subject: interest,
      parts: meanings.map(({ term }) => term),
      meanings,
      wanted: meanings,
      judge: subjectJudge(meanings),
    };
  }
  const meanings = meaningsOfTopic(interest);
  const wanted = meanings.filter(({ list }) => list !== "negative");
  if (wanted.length === 0) return readingOf(interest.description!.split(/\s+/, 30).join(" "));
  const subject = [interest.description ?? [], ...wanted.slice(0, 2 * EXAMPLES.terms).map(({ term }) => term)]
    .flat()
    .join(", ");
  return { subject, parts: [subject], meanings, wanted, judge: topicJudge(meanings.map(({ list }) => list)) };
}

/** Throws a `Refusal` for a subject with no word in it, or too many. */
export function findIn(interest: Interest, texts: Text[]): Findings {
  const { subject, parts, meanings, wanted, judge } = readingOf(interest);
  const own = typeof interest === "string" ? wordsOf(interest) : ownWordsOf(interest);
  const reader = new TermReader(meanings, ["synonym", "hyponym"], own);
  const findings = texts.map(({ title, text }) => {
    const { words, textStart } = new Passage(title, text);
    const matches = reader.read(words);
    const found = meanings.map((_, term) =>
      matches.get(term)?.contradicted === false ? matches.get(term)!.occurrences : [],
    );
    const finding = judge(found, textStart);
    return (languageOf(`${title}\n${text}`) ?? "en") === "en" ? finding : { ...finding, isSettled: true };
  });
  return {
    findings,
    subject,
    parts,
    examples: wanted.slice(0, EXAMPLES.terms).flatMap(examplesOf),
    background: backgroundOf(),
  };
}
