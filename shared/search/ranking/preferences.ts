import { accentCode, accentMarker } from "../../index/accents.ts";
import { placesIn } from "../../index/positions.ts";
import { holds as isIn, sizeOf } from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Clause, Query } from "../query/query.ts";
import { best } from "./best.ts";
import type { Test } from "./filters.ts";
import type { Plan } from "./plan.ts";
import { occurrencesOf, termList } from "./terms.ts";
import type { Match } from "./top.ts";

/** What puts a page ahead of others that match as well. */
export interface Preference {
  factor: "language" | "spelling";
  detail: string;
  holds: Test;
  /** A firm one puts it ahead of all of them. Any other doubles its score. */
  isFirm: boolean;
}

/** Translations score much alike, so the reader's own comes first. A page of no known language may be the reader's. */
function languagePreference(index: Snapshot, { readerLanguages = [] }: Query): Preference | undefined {
  const own = readerLanguages.find((language) => index.languages.includes(language));
  if (!own || index.languages.every((language) => language === own || language === "")) return undefined;
  const holds: Test = (document) => index.languageOf(document) === own || index.languageOf(document) === "";
  return { factor: "language", detail: `the page is in no other language than yours (${own})`, holds, isFirm: false };
}

/** Accents are typed on purpose, but often left out for ease. */
async function spellingPreference(index: Snapshot, { text, forms, accents }: Clause): Promise<Preference | undefined> {
  const term = forms[0]!.phrase[0]!;
  const marker = accentMarker(term);
  const [marked] = await Promise.all([termList(index, marker), accents && occurrencesOf(index, marker)]);
  if (sizeOf(marked) === 0) return undefined;
  const [spellings, list] = await Promise.all([occurrencesOf(index, marker), termList(index, term)]);
  const code = accentCode(accents!);
  const holds: Test = (document) =>
    isIn(marked, document) ? placesIn(spellings, document).includes(code) : code === 0 && isIn(list, document);
  return { factor: "spelling", detail: `${text}: with the accents as typed`, holds, isFirm: code !== 0 };
}

export async function preferencesOf(index: Snapshot, query: Query): Promise<Preference[]> {
  const words = query.style === "keywords" ? query.clauses : [];
  const spellings = await Promise.all(
    words
      .filter(({ accents, need }) => accents !== undefined && (need === "wanted" || need === "required"))
      .map((clause) => spellingPreference(index, clause)),
  );
  return [...spellings, languagePreference(index, query)].filter((preference) => preference !== undefined);
}

/** For each preference, the best pages that meet it, however low their words put them. */
export function preferredMatches(plan: Plan, preferences: Preference[], leading: Match[]): Match[] {
  return preferences
    .filter(({ holds }) => !leading.every(({ document }) => holds(document)))
    .flatMap(({ holds }) => best({ ...plan, tests: [holds, ...plan.tests] }, leading.length));
}

export function addPreferences({ lift }: Plan, preferences: Preference[], matches: Match[]): void {
  if (preferences.length === 0) return;
  const unlifted = matches.map(({ score }) => (score > lift ? score - lift : score));
  const top = Math.max(...unlifted);
  for (const { factor, detail, holds, isFirm } of preferences) {
    // The words of a query share what spelling can give.
    const share = 1 / preferences.filter((other) => other.factor === factor).length;
    matches.forEach((match, at) => {
      if (!holds(match.document)) return;
      const points = share * (isFirm ? top : unlifted[at]!);
      match.preferences = [...(match.preferences ?? []), { factor, detail, points }];
      match.score += points;
    });
  }
}
