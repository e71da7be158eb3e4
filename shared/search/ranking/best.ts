import { documentAt, rowOf, segmentOf } from "../../index/document-number.ts";
import { filterOf, holds, MAX_SEGMENT_DOCUMENTS, mayHold, placeIn } from "../../index/postings.ts";
import { placeAmong } from "./links.ts";
import { isMatch, type Plan, passes } from "./plan.ts";
import { BOUND_UNIT, MAX_IMPACT, RUN } from "./scores.ts";
import { Shortlist } from "./shortlist.ts";
import type { Match } from "./top.ts";

/** With more lists than this, adding them all up is quicker than looking documents up in them. */
const MOST_LISTS_PRUNED = 5;

// Scratch space by row, all zeros between uses. Nothing waits while it is in use.
const sums = new Float64Array(MAX_SEGMENT_DOCUMENTS);
const seen = new Uint8Array(MAX_SEGMENT_DOCUMENTS);

/** Every match, in no order. */
export function everyMatch({ index, scorers, leaders, tests }: Plan): Uint32Array {
  const leading = scorers.slice(0, leaders);
  const postings = leading.reduce((sum, { size }) => sum + size, 0);
  const found = new Uint32Array(Math.min(postings, index.size + 1));
  let passed = 0;
  for (let segment = 0; segment < index.segments.length; segment++) {
    let end = passed;
    for (const { list } of leading) {
      const { rows, size } = list[segment]!;
      for (let at = 0; at < size; at++) {
        const row = rows[at]!;
        found[end] = row;
        end += 1 - seen[row]!;
        seen[row] = 1;
      }
    }
    for (let at = passed; at < end; at++) {
      const document = documentAt(segment, found[at]!);
      seen[found[at]!] = 0;
      if (passes(tests, document)) found[passed++] = document;
    }
  }
  const linked = new Set(leading.flatMap(({ inlinks }) => [...inlinks.pages]));
  for (const page of linked)
    if (!leading.some(({ list }) => holds(list, page)) && passes(tests, page)) found[passed++] = page;
  return found.subarray(0, passed);
}

/** The first scorer by whose clause others link to the page, or -1. */
function firstLinking({ scorers }: Plan, page: number): number {
  for (let at = 0; at < scorers.length; at++) if (placeAmong(scorers[at]!.inlinks, page) >= 0) return at;
  return -1;
}

/** The bound on the score of a page that may be linked to by any of the words. */
function boundWithLinks({ scorers, lift }: Plan, page: number): number {
  let bound = 0;
  let lifted = lift;
  for (const { list, inlinks, weight } of scorers) {
    const postings = list[segmentOf(page)]!;
    const linked = placeAmong(inlinks, page);
    const place = linked < 0 ? placeIn(postings, rowOf(page)) : linked;
    if (place < 0) lifted = 0;
    else bound += weight * BOUND_UNIT * (linked < 0 ? postings : inlinks).bounds[place]!;
  }
  return bound + lifted;
}

/** The lists' bounds know nothing of links, so the pages that have some are offered apart. */
function offerLinked(plan: Plan, top: Shortlist): void {
  const { scorers, lift } = plan;
  const weights = scorers.reduce((sum, { weight }) => sum + weight, 0);
  scorers.forEach(({ inlinks: { pages, bounds }, weight }, scorer) => {
    const mostMore = (weights - weight) * (MAX_IMPACT + BOUND_UNIT) + lift;
    for (let at = 0; at < pages.length; at++) {
      if (weight * BOUND_UNIT * bounds[at]! + mostMore < top.floor) continue;
      const page = pages[at]!;
      const most = boundWithLinks(plan, page);
      if (most >= top.floor && firstLinking(plan, page) === scorer && isMatch(plan, page)) top.offer(page, most);
    }
  });
}

function offerUnlinked(plan: Plan, top: Shortlist, document: number, bound: number): void {
  if (firstLinking(plan, document) < 0) top.offer(document, bound);
}

function offerAll(plan: Plan, segment: number, top: Shortlist): void {
  for (const { list, weight } of plan.scorers) {
    const { rows, bounds, size } = list[segment]!;
    for (let at = 0; at < size; at++) sums[rows[at]!]! += weight * bounds[at]!;
  }
  plan.scorers.forEach(({ list }, scorer) => {
    const { rows, size } = list[segment]!;
    for (let at = 0; at < size; at++) {
      const most = sums[rows[at]!]! * BOUND_UNIT;
      sums[rows[at]!] = 0;
      if (most > 0 && most >= top.floor && scorer < plan.leaders)
        offerUnlinked(plan, top, documentAt(segment, rows[at]!), most);
    }
  });
}

/** Scratch space: for each scorer, where the search of its postings has got to. */
const cursors = new Int32Array(MOST_LISTS_PRUNED);

/** The most that a scorer can give a page of the segment. */
const mostOf = ({ scorers }: Plan, scorer: number, segment: number): number =>
  scorer < scorers.length ? scorers[scorer]!.weight * BOUND_UNIT * scorers[scorer]!.list[segment]!.bound : 0;

/** The bound on the score of a row that has `points` from the leading list, or -1 if an earlier list has the row. */
function boundOf({ scorers, lift }: Plan, lead: number, segment: number, row: number, points: number): number {
  let bound = points;
  let lifted = lead === 0 ? lift : 0;
  for (let i = 0; i < scorers.length; i++) {
    if (i === lead) continue;
    const postings = scorers[i]!.list[segment]!;
    const place = placeIn(postings, row, cursors[i]);
    cursors[i] = place;
    if (place < 0) lifted = 0;
    else if (i < lead) return -1;
    else bound += scorers[i]!.weight * BOUND_UNIT * postings.bounds[place]!;
  }
  return bound + lifted;
}

/**
 * Offers the documents of one list that are in no earlier one (MaxScore). A segment, a run or a document is passed over
 * if the most that the later lists could add would not get it into the top.
 */
function offerLedBy(plan: Plan, lead: number, segment: number, top: Shortlist): void {
  const { scorers } = plan;
  const { rows, bounds, runBounds, bound, size } = scorers[lead]!.list[segment]!;
  const unit = scorers[lead]!.weight * BOUND_UNIT;
  const lift = lead === 0 ? plan.lift : 0;
  const [mostOfNext, mostOfSecond] = [mostOf(plan, lead + 1, segment), mostOf(plan, lead + 2, segment)];
  let mostOfRest = 0;
  for (let i = lead + 3; i < scorers.length; i++) mostOfRest += mostOf(plan, i, segment);
  const mostMore = mostOfNext + mostOfSecond + mostOfRest + lift;
  if (size === 0 || unit * bound + mostMore < top.floor) return;
  // Most rows fail by being absent from the next two lists, which a bit of each tells.
  const next = filterOf(scorers[lead + 1]?.list[segment]);
  const second = filterOf(scorers[lead + 2]?.list[segment]);
  for (let i = 0; i < scorers.length; i++) cursors[i] = 0;
  for (let run = 0, floor = top.floor; run < runBounds.length; run++) {
    if (unit * runBounds[run]! + mostMore < floor) continue;
    for (let at = run * RUN, end = Math.min(at + RUN, size); at < end; at++) {
      const points = unit * bounds[at]!;
      if (points + mostMore < floor) continue;
      const row = rows[at]!;
      const inNext = mayHold(next, row);
      const inSecond = mayHold(second, row);
      if (points + inNext * mostOfNext + inSecond * mostOfSecond + mostOfRest + (inNext & inSecond) * lift < floor)
        continue;
      const most = boundOf(plan, lead, segment, row, points);
      if (most < floor) continue;
      offerUnlinked(plan, top, documentAt(segment, row), most);
      floor = top.floor;
    }
  }
}

/** The best matches by their words and topic relevance, in order. */
export function best(plan: Plan, count: number): Match[] {
  const top = new Shortlist(plan, count);
  const segments = plan.index.segments.length;
  offerLinked(plan, top);
  if (plan.scorers.length > MOST_LISTS_PRUNED) {
    for (let segment = 0; segment < segments; segment++) offerAll(plan, segment, top);
  } else {
    for (let lead = 0; lead < plan.leaders; lead++)
      for (let segment = 0; segment < segments; segment++) offerLedBy(plan, lead, segment, top);
  }
  return top.matches();
}
