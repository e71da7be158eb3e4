import { clip } from "../../text/clip.ts";
import type { Comparison, Reading } from "../compare/comparison.ts";
import { type DifferencePart, excerptOf } from "../compare/difference.ts";
import { matchLines, type Snapshot } from "../compare/match.ts";
import type { ListChange } from "../items/change.ts";
import { shortened } from "../items/identity.ts";
import { type Item, titled, wholeText } from "../items/item.ts";

/** One thing that a rule may keep or pass over: an item, or a passage of a page that is no list. */
export interface News {
  kind: "added" | "edited" | "removed";
  item: Item;
}

/** How many titles a message names, and how many items of each kind a difference shows. */
const MOST_NAMED = 3;
const MOST_SHOWN = 50;
/** Lines under a heading or a title are one passage while it is shorter than this, which is about what the model reads. */
const PASSAGE_LENGTH = 500;

/** The lines at `places`, each with those that belong to it, as a teaser does to its headline. */
export function passagesOf({ text, outline }: Snapshot, places: number[]): Item[] {
  const lines = text.split("\n");
  const passages: string[] = [];
  let start = -1;
  for (const [nth, at] of places.entries()) {
    const parent = outline?.[at]?.parent ?? -1;
    const isPeer = parent === outline?.[at + 1]?.parent || parent === outline?.[at - 1]?.parent;
    const goesOn = places[nth - 1] === at - 1 && parent >= start && !isPeer && passages.at(-1)!.length < PASSAGE_LENGTH;
    if (!goesOn) start = at;
    passages.push(goesOn ? `${passages.pop()}\n${lines[at]}` : lines[at]!);
  }
  return passages.filter(Boolean).map((text) => titled({ title: "", text }));
}

/** The new items, or else the passages that were added to the text. */
export const addedIn = ({ list, text }: Comparison, { snapshot }: Reading): Item[] =>
  list?.added ?? (text ? passagesOf(snapshot(), text.added) : []);

export function newsOf(comparison: Comparison, reading: Reading): News[] {
  const { edited = [], removed = [] } = comparison.list ?? {};
  const items = { added: addedIn(comparison, reading), edited: edited.map(([, after]) => after), removed };
  return (["added", "edited", "removed"] as const).flatMap((kind) => items[kind].map((item) => ({ kind, item })));
}

const WORDS = { added: "new", edited: "edited", removed: "removed" };

/** Such as "New: Deckhand", or "4 new: Cook; Mate; Pilot; …". */
export function describeNews(news: News[]): string {
  const sentences = Object.entries(WORDS).flatMap(([kind, word]) => {
    const titles = news.flatMap((it) => (it.kind === kind ? it.item.title : []));
    const named = [
      ...titles.slice(0, MOST_NAMED).map((title) => clip(title, 100)),
      ...(titles.length > MOST_NAMED ? "…" : []),
    ];
    const lead = titles.length > 1 ? `${titles.length} ${word}` : word[0]!.toUpperCase() + word.slice(1);
    return titles.length > 0 ? `${lead}: ${named.join("; ")}` : [];
  });
  return sentences.join(". ");
}

/** The titles of the items that came and went, and each edit word by word. */
export function differenceOfList({
  added,
  edited,
  removed,
}: Pick<ListChange, "added" | "edited" | "removed">): DifferencePart[] {
  const titles = (items: Item[]): string =>
    items
      .slice(0, MOST_SHOWN)
      .map(({ title }) => title)
      .join("\n");
  const pairs = [
    ["", titles(added)],
    ...edited.slice(0, MOST_SHOWN).map(([before, after]) => [wholeText(before), wholeText(shortened(after))]),
    [titles(removed), ""],
  ];
  return excerptOf(pairs.map(([before, after]) => matchLines({ text: before!, at: 0 }, { text: after!, at: 0 })));
}
