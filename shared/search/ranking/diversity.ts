import type { Snapshot } from "../../index/snapshot.ts";
import { best } from "./best.ts";
import type { Plan } from "./plan.ts";
import type { Match } from "./top.ts";

export const FIRST_PAGE = 10;
const MOST_OF_A_SITE = 3;
/** A page takes the place of a crowding one only if it scores this share of it. */
const LEAST_SHARE = 1 / 3;

/** A site's pages repeat its phrases, so their nearness would keep every other site out. */
const withoutNearness = ({ score, nearness }: Match): number => score - nearness;

/** Splits matches into each site's first few and the rest. Pages with no address belong to no site. */
function byCrowding(index: Snapshot, matches: Match[]): { welcome: Match[]; crowding: Match[] } {
  const counts = new Map<string, number>();
  const [welcome, crowding]: [Match[], Match[]] = [[], []];
  for (const match of matches) {
    const site = index.siteOf(match.document);
    counts.set(site, (counts.get(site) ?? 0) + 1);
    (site !== "" && counts.get(site)! > MOST_OF_A_SITE ? crowding : welcome).push(match);
  }
  return { welcome, crowding };
}

/** When a few sites fill the leading matches, the best of the other sites, which may be far down the list. */
export function outsiders(plan: Plan, leading: Match[]): Match[] {
  const { index } = plan;
  const { welcome, crowding } = byCrowding(index, leading);
  if (welcome.length >= FIRST_PAGE || crowding.length === 0) return [];
  const crowded = new Set(crowding.map(({ document }) => index.siteOf(document)));
  if (index.segments.every(({ sites }) => sites.every((site) => crowded.has(site)))) return [];
  const known = new Set(leading.map(({ document }) => document));
  const isOutsider = (document: number): boolean => !known.has(document) && !crowded.has(index.siteOf(document));
  return best({ ...plan, tests: [isOutsider, ...plan.tests] }, FIRST_PAGE);
}

/** Makes room on the first page for `candidates` of other sites. Each page stays in order of score. */
export function diversify({ index, lift }: Plan, ranked: Match[], candidates: Match[]): Match[] {
  const last = ranked[FIRST_PAGE - 1];
  if (!last || ranked.length === FIRST_PAGE) return ranked;
  const lifted = last.score > lift ? lift : 0;
  const least = lifted + LEAST_SHARE * (withoutNearness(last) - lifted);
  const { welcome, crowding } = byCrowding(
    index,
    candidates.filter((match) => withoutNearness(match) >= least),
  );
  // A page with every keyword never gives way to one with only some.
  const certain = lift > 0 && lifted === 0 ? candidates.filter(({ score }) => score > lift) : [];
  const page = new Set([...new Set([...certain, ...welcome, ...crowding])].slice(0, FIRST_PAGE));
  return [...ranked.filter((match) => page.has(match)), ...ranked.filter((match) => !page.has(match))];
}
