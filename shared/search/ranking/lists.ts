import { DELETED } from "../../index/columns.ts";
import { addPosting, emptyPostings, type Postings, packed, titleCount } from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { unitePostings } from "../../index/union.ts";
import { type Clause, type Form, keyOf } from "../query/query.ts";
import { phraseMatcher } from "./phrase.ts";
import { bytesOfScored, type List, type ScoredPostings, scored, scoresName } from "./scores.ts";
import { termList } from "./terms.ts";

/** Scratch space. Nothing waits while it is in use. */
const kept = emptyPostings();

function everyRow({ columns: { staticRank } }: SegmentReader): Postings {
  kept.size = 0;
  for (let row = 0; row < staticRank.length; row++) if (staticRank[row] !== DELETED) addPosting(kept, row, 0, 0);
  return packed(kept);
}

/** Every page, for a query of filters with no words. */
export const listOfAll = (index: Snapshot): Promise<List> =>
  index.bySegment("all", (segment) => scored(index, segment, everyRow(segment)), bytesOfScored);

function onlyInTitle({ size, rows, counts, fields }: Postings): Postings {
  kept.size = 0;
  for (let at = 0; at < size; at++)
    if (titleCount(fields[at]!) > 0) addPosting(kept, rows[at]!, counts[at]!, fields[at]!);
  return packed(kept);
}

/** Fetches a form's terms, and gives a function that finds the form in a segment. */
async function formMatcher(index: Snapshot, { phrase, inTitle }: Form): Promise<(segment: number) => Postings> {
  const found = await (phrase.length > 1 ? phraseMatcher(index, phrase) : termList(index, phrase[0]!));
  return (segment) => {
    const postings = Array.isArray(found) ? found[segment]! : found(segment);
    return inTitle ? onlyInTitle(postings) : postings;
  };
}

async function formsList(index: Snapshot, forms: Form[], earlier: (ScoredPostings | undefined)[] = []): Promise<List> {
  const matchers = await Promise.all(forms.map((form) => formMatcher(index, form)));
  return index.segments.map((segment, at) => {
    if (earlier[at]) return earlier[at];
    const lists = matchers.map((match) => match(at));
    return scored(index, segment, unitePostings(lists));
  });
}

/** A clause's forms, scored as if they were one word. */
export function clauseList(index: Snapshot, clause: Clause): Promise<List> {
  const { forms, need } = clause;
  const { phrase, inTitle } = forms[0]!;
  if (forms.length === 1 && phrase.length === 1 && !inTitle) return termList(index, phrase[0]!);
  // A name such as "pg_dump" is asked for as often as a word is, but a phrase in quotes seldom comes again.
  if (need !== "wanted") return formsList(index, forms);
  return index.derivedFrom(
    scoresName(index, keyOf(clause)),
    (earlier) => formsList(index, forms, earlier),
    bytesOfScored,
  );
}
