import type { Snapshot } from "../../index/snapshot.ts";
import { parseQuery } from "../query/parse.ts";
import { withPrefixes } from "../query/prefixes.ts";
import { isOnSomePage } from "./vocabulary.ts";

async function hasPhrase(indexes: Snapshot[], phrase: string): Promise<boolean> {
  const found = indexes.map(async (index) => {
    const { clauses } = await withPrefixes(index, parseQuery(`"${phrase}"`, index.languages));
    return isOnSomePage([index], clauses[0]!);
  });
  return (await Promise.all(found)).includes(true);
}

/** The start of a word is often a word itself. It is unfinished if only longer ones follow the word before it. */
export async function isUnfinished(indexes: Snapshot[], before: string, last: string): Promise<boolean> {
  return !(await hasPhrase(indexes, `${before} ${last}`)) && hasPhrase(indexes, `${before} ${last}*`);
}
