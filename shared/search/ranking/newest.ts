import { UNDATED } from "../../index/columns.ts";
import { rowOf } from "../../index/document-number.ts";
import { DAY } from "../../text/duration.ts";
import { hasEveryKeyword, type Plan, scoreOf } from "./plan.ts";
import { type Match, Top } from "./top.ts";

/** More days than any date is from 1970. */
const EPOCH = 2 ** 22;

function dayOf({ index }: Plan, document: number): number {
  const { published, storedAt } = index.columnsOf(document);
  const row = rowOf(document);
  return published[row] === UNDATED ? storedAt[row]! / DAY : 2 * EPOCH + published[row]!;
}

/** Pages with every keyword first; then by date of publication, with undated pages last and by when they were stored. */
export const recencyOf = (plan: Plan, document: number): number =>
  dayOf(plan, document) + (hasEveryKeyword(plan, document) ? 4 * EPOCH : 0);

export function newest(plan: Plan, documents: Iterable<number>, count: number): Match[] {
  const top = new Top(plan.index, count);
  for (const document of documents) {
    if (dayOf(plan, document) + 4 * EPOCH >= top.floor) top.offer(document, recencyOf(plan, document));
  }
  return top.matches().map((match) => ({ ...match, score: scoreOf(plan, match.document) }));
}
