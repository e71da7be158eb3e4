import { UNDATED } from "../../index/columns.ts";
import { rowOf, segmentOf } from "../../index/document-number.ts";
import { PATH } from "../../index/markers.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { entriesFrom, livePostings, termOf } from "../../index/term-reader.ts";
import { PAGE_TYPES } from "../../page/page.ts";
import { areNearDuplicates } from "../../text/fingerprint.ts";
import { type Choice, type Filters, hasChoice } from "../query/query.ts";
import { isUnder, type Site } from "../query/sites.ts";

export type Test = (document: number) => boolean;

const isChosen = <Value>({ any, none }: Choice<Value>, fits: (value: Value) => boolean): boolean =>
  (any.length === 0 || any.some(fits)) && !none.some(fits);

/** For each row, whether its page has the path, on whichever site. */
async function rowsUnder(segment: SegmentReader, site: Site): Promise<Uint8Array> {
  const isUnderPath = new Uint8Array(segment.info.documents);
  for (const entry of await entriesFrom(segment, PATH + site.path.replace(/\*$/, ""))) {
    if (!isUnder(termOf(entry).slice(PATH.length), site)) continue;
    for (const row of livePostings(segment, entry).rows) isUnderPath[row] = 1;
  }
  return isUnderPath;
}

async function siteTest(index: Snapshot, site: Site): Promise<Test> {
  const domain = `.${site.host}`;
  const bytesOf = ({ length }: Uint8Array): number => length;
  const hostsIn = ({ sites }: SegmentReader): Uint8Array =>
    Uint8Array.from(sites, (host) => Number(host === site.host || host.endsWith(domain)));
  const [hosts, paths] = await Promise.all([
    index.bySegment(`site ${site.host}`, hostsIn, bytesOf),
    site.path === "" ? undefined : index.bySegment(PATH + site.path, (segment) => rowsUnder(segment, site), bytesOf),
  ]);
  return (document) => {
    const [segment, row] = [segmentOf(document), rowOf(document)];
    return hosts[segment]![index.columnsOf(document).site[row]!] === 1 && (!paths || paths[segment]![row] === 1);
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
