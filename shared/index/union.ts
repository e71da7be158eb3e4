import { emptyPositions, type Positions } from "./join.ts";
import { emptyPostings, MAX_COUNT, ONLY_ASIDE, type Postings, placeIn } from "./postings.ts";

/** The postings of several terms, as if they were one. */
export function unitePostings(lists: Postings[]): Postings {
  const all = new Uint32Array(lists.reduce((sum, { size }) => sum + size, 0));
  let filled = 0;
  for (const { documents, size } of lists) {
    all.set(documents.subarray(0, size), filled);
    filled += size;
  }
  const documents = all.sort().filter((document, at) => document !== all[at - 1]);
  const united = { ...emptyPostings(documents.length), documents, size: documents.length };
  const { counts, fields } = united;
  for (const list of lists) {
    for (let at = 0, place = 0; at < list.size; at++) {
      place = placeIn(united, list.documents[at]!, place);
      const where = list.fields[at]!;
      fields[place] = counts[place] === 0 || fields[place] === where ? where : (fields[place]! | where) & ~ONLY_ASIDE;
      counts[place] = Math.min(counts[place]! + list.counts[at]!, MAX_COUNT);
    }
  }
  return united;
}

/** In step with `united`, which `unitePostings` made of the lists. */
export function unitePositions(united: Postings, lists: Postings[], ofLists: Positions[]): Positions {
  const positions = emptyPositions(united);
  const { starts, places, masks } = positions;
  for (let at = 0; at < united.size; at++) starts[at + 1] = starts[at]! + united.counts[at]!;
  const ends = starts.slice();
  const shared = new Set<number>();
  lists.forEach((list, term) => {
    const own = ofLists[term]!;
    for (let at = 0, place = 0; at < list.size; at++) {
      place = placeIn(united, list.documents[at]!, place);
      if (ends[place]! > starts[place]!) shared.add(place);
      for (let from = own.starts[at]!; from < own.starts[at + 1]! && ends[place]! < starts[place + 1]!; from++) {
        places[ends[place]!++] = own.places[from]!;
      }
      masks[place]! |= own.masks[at]!;
    }
  });
  for (const place of shared) places.subarray(starts[place], starts[place + 1]).sort();
  return positions;
}
