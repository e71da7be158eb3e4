import { ROW_BITS } from "../../index/join.ts";
import { placeIn } from "../../index/postings.ts";
import { RUN, RUN_BITS } from "./lists.ts";
import { type Plan, passes } from "./plan.ts";
import { type Match, Top } from "./top.ts";

/** With more lists than this, adding them all up is quicker than looking documents up in them. */
const MOST_LISTS_PRUNED = 5;

// Scratch space by document, all zeros between uses. Nothing waits while it is in use.
let sums = new Float64Array(0);
let seen = new Uint8Array(0);

function makeRoom({ index }: Plan): void {
  const room = index.segments.length << ROW_BITS;
  if (seen.length < room) [sums, seen] = [new Float64Array(room), new Uint8Array(room)];
}

/** Every match, in no order. */
export function everyMatch(plan: Plan): Uint32Array {
  makeRoom(plan);
  const lists = plan.scorers.slice(0, plan.leaders).map(({ list }) => list);
  const found = new Uint32Array(lists.reduce((sum, { size }) => sum + size, 0));
  const marks = seen;
  let count = 0;
  for (const { documents, size } of lists) {
    for (let at = 0; at < size; at++) {
      const document = documents[at]!;
      found[count] = document;
      count += 1 - marks[document]!;
      marks[document] = 1;
    }
  }
  let passed = 0;
  for (let at = 0; at < count; at++) {
    const document = found[at]!;
    marks[document] = 0;
    if (passes(plan.tests, document)) found[passed++] = document;
  }
  return found.subarray(0, passed);
}

function offerAll(plan: Plan, top: Top): void {
  makeRoom(plan);
  const totals = sums;
  for (const { list, weight } of plan.scorers) {
    const { documents, impacts, size } = list;
    for (let at = 0; at < size; at++) totals[documents[at]!]! += weight * impacts[at]!;
  }
  plan.scorers.forEach(({ list: { documents, size } }, scorer) => {
    for (let at = 0; at < size; at++) {
      const document = documents[at]!;
      const score = totals[document]!;
      totals[document] = 0;
      if (score > 0 && score >= top.floor && scorer < plan.leaders && passes(plan.tests, document))
        top.offer(document, score);
    }
  });
}

/**
 * Offers the documents of one list that are in no earlier one. A document is dropped as soon as the best that the
 * later lists could add would not get it into the top, and so is a whole run.
 */
function offerLedBy({ scorers, tests, lift }: Plan, lead: number, top: Top): void {
  const mostFrom = scorers.map(() => 0).concat(0);
  for (let i = scorers.length - 1; i >= 0; i--)
    mostFrom[i] = mostFrom[i + 1]! + scorers[i]!.weight * scorers[i]!.list.best;
  const { documents, impacts, bestOfRun, size } = scorers[lead]!.list;
  const weight = scorers[lead]!.weight;
  const possibleLift = lead === 0 ? lift : 0;
  const mostMore = mostFrom[lead + 1]! + possibleLift;
  const cursors = scorers.map(() => 0);
  for (let run = 0; run < size && mostFrom[lead]! + possibleLift >= top.floor; run += RUN) {
    if (weight * bestOfRun[run >> RUN_BITS]! + mostMore < top.floor) continue;
    nextDocument: for (let at = run, end = Math.min(run + RUN, size); at < end; at++) {
      let score = weight * impacts[at]!;
      if (score + mostMore < top.floor) continue;
      const document = documents[at]!;
      let lifted = possibleLift;
      for (let i = lead + 1; i < scorers.length; i++) {
        const { list, weight } = scorers[i]!;
        const place = placeIn(list, document, cursors[i]);
        cursors[i] = place;
        if (place >= 0) score += weight * list.impacts[place]!;
        else lifted = 0;
        if (score + mostFrom[i + 1]! + lifted < top.floor) continue nextDocument;
      }
      for (let i = 0; i < lead; i++) {
        const { list } = scorers[i]!;
        const place = placeIn(list, document, cursors[i]);
        cursors[i] = place;
        if (place >= 0) continue nextDocument;
      }
      if (passes(tests, document)) top.offer(document, score + lifted);
    }
  }
}

/** The best matches by their words and topic relevance, in order. */
export function best(plan: Plan, count: number): Match[] {
  const top = new Top(plan.index, count);
  if (plan.scorers.length > MOST_LISTS_PRUNED) offerAll(plan, top);
  else for (let lead = 0; lead < plan.leaders; lead++) offerLedBy(plan, lead, top);
  return top.matches();
}
