import { sensesOf } from "../lexicon/senses.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { contextAround } from "./context.ts";
import { describeSense, type SenseDescription } from "./describe.ts";
import { TermFinder } from "./finder.ts";
import { meaningOf } from "./meaning.ts";
import { TermReader } from "./reader.ts";
import { clearlyBeats, SenseScorer } from "./sense-scorer.ts";

/**
 * Tells whether a text may mean `term` in one of `choices`, which are sense keys or numbers. It says no only on clear
 * evidence for another sense, to which the words of `query` never add. Throws a `Refusal` for an unknown sense.
 */
export function senseFilter(term: string, choices: readonly string[], query = ""): (words: readonly Word[]) => boolean {
  const reader = new TermReader([meaningOf(term, choices)], ["synonym"], wordsOf(query));
  return (words) => !reader.read(words).get(0)?.contradicted;
}

/** A sense that wins fewer of the decided texts than this is more likely a misjudgement than a use. */
const LEAST_SHARE = 0.1;

/** The senses in which the texts clearly use `term`, commonest first. */
export function sensesIn(term: string, texts: readonly (readonly Word[])[]): (SenseDescription & { texts: number })[] {
  const senses = sensesOf(term);
  if (senses.length < 2) return [];
  const scorer = new SenseScorer(senses, wordsOf(term).at(-1)!);
  const finder = new TermFinder([meaningOf(term)], []);
  const decided = texts.flatMap((words) => {
    const mentions = finder.find(words).map(({ place }) => place);
    if (mentions.length === 0) return [];
    const evidence = scorer.evidence(contextAround(words, mentions));
    const chances = scorer.chances(evidence);
    const winner = chances.indexOf(Math.max(...chances));
    return clearlyBeats(evidence[winner]!, 0) ? [{ winner, evidence }] : [];
  });
  const wins = senses.map((_, sense) => decided.filter(({ winner }) => winner === sense).length);
  // A text goes to a commoner sense that it does not contradict, so that close senses are offered as one.
  const counts = new Map<number, number>();
  for (const { winner, evidence } of decided.sort((a, b) => wins[b.winner]! - wins[a.winner]!)) {
    const sense = [...counts.keys()].find((common) => !clearlyBeats(evidence[winner]!, evidence[common]!)) ?? winner;
    counts.set(sense, (counts.get(sense) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= LEAST_SHARE * decided.length)
    .sort(([, a], [, b]) => b - a)
    .map(([sense, count]) => ({ ...describeSense(senses[sense]!, sense), texts: count }));
}

/**
 * In a manual that uses a word in one sense, a stray second sense still keeps four pages in five, since few speak
 * against it. In an encyclopedia, true second senses keep at most this share.
 */
const MOST_KEPT = 2 / 3;

/** The senses of `term` that divide the texts: none, or the commonest and each other that rules many of them out. */
export function dividingSenses(term: string, texts: readonly (readonly Word[])[], query = ""): SenseDescription[] {
  const [commonest, ...others] = sensesIn(term, texts);
  const dividing = others.filter(
    ({ key }) => texts.filter(senseFilter(term, [key], query)).length <= MOST_KEPT * texts.length,
  );
  return dividing.length > 0 ? [commonest!, ...dividing] : [];
}
