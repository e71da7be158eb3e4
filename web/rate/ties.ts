import type { ResultOf } from "../../shared/api/types.ts";

type Tie = Extract<ResultOf<"POST /api/rate">, { rating: number }>["evidence"][number]["relation"];

const KIN = "a related word";

/** How a phrase is tied to a sense, in plain words in place of WordNet's. */
export const TIES: Record<Tie, string> = {
  exact: "the term itself",
  synonym: "a synonym",
  gloss: "a word of its definition",
  likeness: "what the passage is about",
  linked: KIN,
  hypernym: "a broader word",
  "instance hypernym": "a broader word",
  hyponym: "a kind of it",
  instance: "an example of it",
  "part meronym": "a part of it",
  "member meronym": "a member of it",
  "substance meronym": "what it is made of",
  "part holonym": "what it is a part of",
  "member holonym": "what it is a member of",
  "substance holonym": "what is made of it",
  domain: "its field",
  "domain term": "a term of its field",
  region: "its region",
  "region term": "a term of its region",
  usage: KIN,
  "usage term": KIN,
  derivation: "a word of the same root",
  pertainym: "a word of the same root",
  participle: "a word of the same root",
  attribute: "a quality of it",
  similar: "a similar word",
  "see also": KIN,
  "verb group": "a similar word",
  entailment: "what it involves",
  cause: "what it causes",
  antonym: "its opposite",
};
