import { termsOfDescription } from "../lexicon/description.ts";
import { chanceOfMeaning, type Sense, sensesOf } from "../lexicon/senses.ts";
import { type Relation, related, synsetOf } from "../lexicon/synset.ts";
import type { SentenceModel } from "../ports/model.ts";
import { contextOfTerms } from "../rating/context.ts";
import { evidenceOfLikeness, type Likeness, likenessesOf } from "../rating/likeness.ts";
import { clearlyBeats, SenseScorer } from "../rating/sense-scorer.ts";
import { dot } from "../text/vector.ts";
import { termsOf, wordsOf } from "../text/words.ts";
import type { Proposal, TermList } from "./proposal.ts";
import { type Neighbour, shortlist } from "./shortlist.ts";

const TIES: Partial<Record<Relation, string>> = {
  hyponym: "a kind of",
  "part meronym": "a part of",
  "member meronym": "a member of",
  "domain term": "a term of",
};

/** These bound the wait to about a second: the model reads every gloss and every relative. */
const MOST = { nouns: 6, relativesOfNoun: 40, proposed: 12, proposedByWords: 6 };
/** A word brings in its relatives, and a relative is proposed, only if the sense is this likely to be the one meant. */
const LIKELY = 0.5;
/** Below this likeness to the description, relatives were mostly beside its point in twenty trial sentences. */
const LEAST_LIKENESS = 0.3;

interface Noun {
  term: string;
  senses: Sense[];
}

function senseMeant({ term, senses }: Noun, others: string, likeness?: Likeness): Sense | undefined {
  const scorer = new SenseScorer(senses, wordsOf(term).at(-1)!);
  const evidence = scorer.evidence(contextOfTerms(wordsOf(others)), likeness && evidenceOfLikeness(likeness));
  const likely = scorer.chances(evidence).findIndex((chance) => chance >= LIKELY);
  // With no model to check its relatives, a sense needs the other words behind it: WordNet's only "git" is a rotter.
  return likeness || clearlyBeats(evidence[likely] ?? 0, 0) ? senses[likely] : undefined;
}

/** Synonyms first, then the relatives that WordNet says most about, which are the best known. */
function relativesOf(term: string, { synset: id }: Sense): Neighbour[] {
  const synonyms = synsetOf(id).words.map((name) => ({ name, id, tie: "another name for" }));
  const others = [...related(id, Object.keys(TIES) as Relation[])]
    .sort((a, b) => b.synset.pointers.length - a.synset.pointers.length)
    .filter(({ synset }) => synset.pos === "noun")
    .map(({ synset, relation }) => ({ name: synset.words[0]!, id: synset.id, tie: TIES[relation]! }));
  return [...synonyms, ...others]
    .filter(({ name, id }) => chanceOfMeaning(name, id) >= LIKELY)
    .slice(0, MOST.relativesOfNoun)
    .map(({ name, tie }, rank) => {
      const worth = 1 / (rank + 2);
      return {
        worth,
        proposal: { term: name, list: "positive", score: worth, reason: `${tie} "${term}"`, counts: {}, near: term },
      };
    });
}

async function agreedBy(model: SentenceModel, subject: string, relatives: Neighbour[]): Promise<Neighbour[]> {
  const [wanted, ...vectors] = await model.embed([subject, ...relatives.map(({ proposal }) => proposal.term)]);
  return relatives.flatMap(({ proposal }, at) => {
    const score = Math.min(1, dot(wanted!, vectors[at]!));
    return score < LEAST_LIKENESS ? [] : { worth: score, proposal: { ...proposal, score } };
  });
}

/** The terms in a description's own words, which a topic with no others goes by. */
export function ownTermsOf(description: string): Proposal[] {
  const { positive, negative } = termsOfDescription(description);
  const own =
    (list: TermList, reason: string) =>
    (term: string): Proposal => ({ term, list, score: 1, reason, counts: {} });
  return [
    ...positive.map(own("positive", "in the description")),
    ...negative.map(own("negative", "ruled out by the description")),
  ];
}

/** A description's own terms, then their relatives in WordNet that the sentence model, if there is one, agrees with. */
export async function proposeTerms(description: string, model: SentenceModel | undefined): Promise<Proposal[]> {
  const own = ownTermsOf(description);
  const wanted = own.filter(({ list }) => list === "positive");
  const subject = wanted.map(({ term }) => term).join(", ");
  const nouns = wanted
    .map(({ term }): Noun => ({ term, senses: sensesOf(term, "noun") }))
    .filter(({ senses }) => senses.length > 0)
    .slice(0, MOST.nouns);
  const [likenesses] = model
    ? await likenessesOf(model, nouns, [new Map(nouns.map(({ term }) => [term, subject]))])
    : [];
  const ownStems = own.map(({ term }) => ` ${termsOf(term).join(" ")} `);
  const relatives = nouns
    .flatMap((noun) => {
      const sense = senseMeant(noun, subject, likenesses?.get(noun.term));
      return sense ? relativesOf(noun.term, sense) : [];
    })
    .filter(({ proposal }) => !ownStems.some((stems) => ` ${termsOf(proposal.term).join(" ")} `.includes(stems)));
  const kept = model
    ? shortlist(await agreedBy(model, subject, relatives), MOST.proposed)
    : shortlist(relatives, MOST.proposedByWords);
  return [...wanted, ...kept, ...own.slice(wanted.length)];
}
