import { UNDATED } from "../../index/columns.ts";
import { rowOf } from "../../index/join.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { PAGE_TYPES } from "../../page/page.ts";
import { areNearDuplicates } from "../../text/fingerprint.ts";
import type { Choice, Filters } from "../query/query.ts";

export type Test = (document: number) => boolean;

const isChosen = <Value>({ any, none }: Choice<Value>, fits: (value: Value) => boolean): boolean =>
  (any.length === 0 || any.some(fits)) && !none.some(fits);

const hasChoice = ({ any, none }: Choice<unknown>): boolean => any.length + none.length > 0;

function siteTest(index: Snapshot, sites: Choice<string>): Test {
  const verdicts = new Map<string, boolean>();
  return (document) => {
    const site = index.siteOf(document);
    if (!verdicts.has(site)) {
      verdicts.set(
        site,
        isChosen(sites, (named) => site === named || site.endsWith(`.${named}`)),
      );
    }
    return verdicts.get(site)!;
  };
}

export function testsOf(index: Snapshot, { sites, types, published, storedAfter, unlike }: Filters): Test[] {
  const tests: Test[] = [];
  if (storedAfter !== undefined) {
    tests.push((document) => index.columnsOf(document).storedAt[rowOf(document)]! > storedAfter);
  }
  if (hasChoice(types)) {
    const chosen = PAGE_TYPES.map((type) => isChosen(types, (named) => named === type));
    tests.push((document) => chosen[index.columnsOf(document).type[rowOf(document)]!]!);
  }
  if (published) {
    tests.push((document) => {
      const day = index.columnsOf(document).published[rowOf(document)]!;
      return day !== UNDATED && day >= published[0] && day < published[1];
    });
  }
  if (hasChoice(sites)) tests.push(siteTest(index, sites));
  if (unlike !== undefined) {
    const print = index.fingerprintOf(unlike);
    tests.push((document) => document !== unlike && !areNearDuplicates(print, index.fingerprintOf(document)));
  }
  return tests;
}
