import { targetOf } from "../page/link-texts.ts";
import { headingOf } from "../page/passages.ts";
import { hashText } from "../text/hash.ts";
import { markerOf, termIn } from "../text/terms.ts";
import { normaliseUrl, originOf } from "../text/url.ts";
import { fold, scanWords } from "../text/words.ts";
import { addAccentMarkers } from "./accents.ts";
import type { Document } from "./document.ts";
import { type Name, namesOf, namesOfTitle } from "./names.ts";

/*
 * A marker is a term that no text can hold, since it has a space. Its positions carry a page's structure, which is thus
 * stored, merged, deleted and fetched as its words are.
 */

export const isMarker = (term: string): boolean => term.includes(" ");

/** Its positions are, for each passage, where it starts and where its heading ends. */
export const PASSAGES = " passages";

/** In the pages with a heading, an entry or a title of that name. `mentionOf` gives its positions. */
export const nameMarker = (name: string): string => ` name ${fold(name)}`;

/** In the pages with that term in a link, beside the term itself in its block. Its positions are the targets. */
export const linkMarker = (term: string): string => markerOf(term, "link");

/** In the one page of each site that has that path, in lower case and with its query. */
export const PATH = " path ";

const checkOf = (spelling: string): number => hashText(spelling) & 0x3f;

/** `passage` counts from 1, and 0 is the page's start. */
const mentionOf = (passage: number, { spelling, isWhole }: Name): number =>
  (passage << 7) | (checkOf(spelling) << 1) | Number(isWhole);

export const readMention = (
  mention: number,
  typed: string,
): { passage: number; isWhole: boolean; isSpelledSo: boolean } => ({
  passage: mention >>> 7,
  isWhole: (mention & 1) === 1,
  isSpelledSo: ((mention >>> 1) & 0x3f) === checkOf(typed),
});

/** Whether it is a page, with a title that names it, rather than a bare record. */
export const isStructured = ({ url, passages = [] }: Document): boolean => url !== undefined || passages.length > 0;

function addPosition(byTerm: Map<string, number[]>, term: string, position: number): void {
  const positions = byTerm.get(term);
  if (!positions) byTerm.set(term, [position]);
  else if (positions.at(-1) !== position) positions.push(position);
}

/** A document's names, links, path and accents, each with its positions in rising order. */
export function markersOf(document: Document): Map<string, number[]> {
  const { id, title, text, passages = [], links = [], url, language } = document;
  const markers = new Map<string, number[]>();
  const add = (term: string, position: number): void => addPosition(markers, term, position);
  if (isStructured(document))
    for (const name of namesOfTitle(title)) add(nameMarker(name.spelling), mentionOf(0, name));
  passages.forEach((passage, at) => {
    for (const name of namesOf(headingOf(text, passage), passage.isEntry, passage.anchor)) {
      add(nameMarker(name.spelling), mentionOf(at + 1, name));
    }
  });
  const own = targetOf(hashText(id));
  const targets = new Map<string, number[]>();
  for (const [target, words] of links) {
    if (target !== own)
      scanWords(words, (word) => word.isStopWord || addPosition(targets, termIn(word, language), target));
  }
  for (const [term, positions] of targets) markers.set(linkMarker(term), positions);
  const address = url && normaliseUrl(url);
  if (address) add(PATH + address.slice(originOf(address).length).toLowerCase(), 0);
  addAccentMarkers(document, markers);
  return markers;
}
