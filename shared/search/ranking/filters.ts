import { UNDATED } from "../../index/columns.ts";
import { rowOf } from "../../index/join.ts";
import { PATH } from "../../index/markers.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { documentsIn, entriesFrom, termOf } from "../../index/term-range.ts";
import { PAGE_TYPES } from "../../page/page.ts";
import { areNearDuplicates } from "../../text/fingerprint.ts";
import { type Choice, type Filters, hasChoice } from "../query/query.ts";
import { isUnder, type Site } from "../query/sites.ts";

export type Test = (document: number) => boolean;

const isChosen = <Value>({ any, none }: Choice<Value>, fits: (value: Value) => boolean): boolean =>
  (any.length === 0 || any.some(fits)) && !none.some(fits);

/** Tells the pages that have a path, on whichever site. */
async function pathTest(index: Snapshot, site: Site): Promise<Test> {
  if (site.path === "") return () => true;
  const documents = await index.derived(PATH + site.path, async () => {
    const entries = await entriesFrom(index, PATH + site.path.replace(/\*$/, ""));
    const under = documentsIn(entries.filter((entry) => isUnder(termOf(entry).slice(PATH.length), site)));
    return [under, under.size * 32];
  });
  return (document) => documents.has(document);
}

async function siteTest(index: Snapshot, site: Site): Promise<Test> {
  const hasPath = await pathTest(index, site);
  const domain = `.${site.host}`;
  return (document) => {
    const host = index.siteOf(document);
    return (host === site.host || host.endsWith(domain)) && hasPath(document);
  };
}

export async function testsOf(index: Snapshot, filters: Filters): Promise<Test[]> {
  const { sites, languages, types, published, storedAfter, unlike } = filters;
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
  if (hasChoice(languages)) {
    const chosen = new Set(index.languages.filter((language) => isChosen(languages, (named) => named === language)));
    tests.push((document) => chosen.has(index.languageOf(document)));
  }
  if (hasChoice(sites)) {
    const testsFor = (named: Site[]): Promise<Test[]> => Promise.all(named.map((site) => siteTest(index, site)));
    const [any, none] = await Promise.all([testsFor(sites.any), testsFor(sites.none)]);
    const choice = { any, none };
    tests.push((document) => isChosen(choice, (isIn) => isIn(document)));
  }
  if (unlike !== undefined) {
    const print = index.fingerprintOf(unlike);
    tests.push((document) => document !== unlike && !areNearDuplicates(print, index.fingerprintOf(document)));
  }
  return tests;
}
