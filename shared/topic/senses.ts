import { describeMeaning, type MeaningDescription } from "../rating/describe.ts";
import { inferMeaning, LITERAL, type Meaning, meaningOf } from "../rating/meaning.ts";
import { Refusal } from "../text/refusal.ts";
import { termsOf, type Word, wordsOf } from "../text/words.ts";
import type { TopicDefinition } from "./definition.ts";

export type TopicTerms = Pick<TopicDefinition, "defining" | "positive" | "negative" | "senses">;

const LISTS = ["defining", "positive", "negative"] as const;
export type TermList = (typeof LISTS)[number];

export interface TopicMeaning extends Meaning {
  list: TermList;
  /** From 0, within its list. */
  rank: number;
}

/** Inference takes milliseconds for each sense, and terms further down a list weigh little. */
const MOST_INFERRED = 12;
/** A longer list, such as a mined one, spells out its own synonyms, and its terms' hyponyms would match anything. */
const MOST_EXPANDED = 30;

const stemsOf = (term: string): string => termsOf(term).join(" ");

/** The words that say what the topic wants. They never count against it. */
export const ownWordsOf = ({ defining, positive }: TopicTerms): Word[] => [...defining, ...positive].flatMap(wordsOf);

/** `senses` may spell a term in another letter case or inflection than its list does. */
function choicesByTerm(topic: TopicTerms): Map<string, string[]> {
  const known = new Set(LISTS.flatMap((list) => topic[list].map(stemsOf)));
  const choices = new Map<string, string[]>();
  for (const [term, senses] of Object.entries(topic.senses)) {
    if (!known.has(stemsOf(term))) {
      throw new Refusal(
        `senses: "${term}" is not one of the topic's terms. Add it to a list, or take it out of senses.`,
      );
    }
    choices.set(stemsOf(term), [...(choices.get(stemsOf(term)) ?? []), ...senses]);
  }
  return choices;
}

/** Each term in its given or inferred senses. Negative terms are read in the light of one another alone. */
export function meaningsOfTopic(topic: TopicTerms): TopicMeaning[] {
  const choices = choicesByTerm(topic);
  const unchosen = LISTS.flatMap((list) => topic[list]).length > MOST_EXPANDED ? [LITERAL] : [];
  return LISTS.flatMap((list) => {
    const others = list === "negative" ? topic.negative.flatMap(wordsOf) : ownWordsOf(topic);
    return topic[list].map((term, rank) => {
      const meaning = meaningOf(term, choices.get(stemsOf(term)) ?? unchosen);
      return { ...(rank < MOST_INFERRED ? inferMeaning(meaning, others) : meaning), list, rank };
    });
  });
}

/** Says what each term is taken to mean. Throws a `Refusal` if `senses` names an unknown term or sense. */
export function checkSenses(topic: TopicTerms): (MeaningDescription & { list: TermList })[] {
  return meaningsOfTopic(topic).map((meaning) => ({ list: meaning.list, ...describeMeaning(meaning) }));
}
