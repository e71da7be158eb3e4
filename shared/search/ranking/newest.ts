import { UNDATED } from "../../index/columns.ts";
import { rowOf } from "../../index/join.ts";
import { DAY } from "../../text/duration.ts";
import { hasEveryKeyword, type Plan, scoreOf } from "./plan.ts";
import { type Match, Top } from "./top.ts";

/** More days than any date is from 1970. */
const EPOCH = 2 ** 22;

/** Pages with every keyword first; then by date of publication, with undated pages last and by when they were stored. */
export function newest(plan: Plan, documents: Iterable<number>, count: number): Match[] {
  const top = new Top(plan.index, count);
  for (const document of documents) {
    const { published, storedAt } = plan.index.columnsOf(document);
    const row = rowOf(document);
    const day = published[row] === UNDATED ? storedAt[row]! / DAY : 2 * EPOCH + published[row]!;
    if (day + 4 * EPOCH >= top.floor) top.offer(document, hasEveryKeyword(plan, document) ? day + 4 * EPOCH : day);
  }
  return top.matches().map((match) => ({ ...match, score: scoreOf(plan, match.document) }));
}
