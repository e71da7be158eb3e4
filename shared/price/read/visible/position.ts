import { around, type Box, holds, isHidden, lineage, namesOf, type Outline, sizeOf } from "../outline.ts";
import type { Landmarks } from "./landmarks.ts";
import { NAMED_ELSEWHERE } from "./wording.ts";

/** On the scale of the weights in shown.ts. */
const WEIGHTS = {
  hidden: -2,
  namedElsewhere: -2,
  inCard: -3,
  aboveHeading: -0.7,
  nearButton: 1.2,
  /** For each doubling of the way to the product's name, and of the text of the element that holds both. */
  distance: -0.4,
  enclosure: -0.2,
  noHeading: -1.6,
};
const LONGEST_CARD = 600;

export const doublings = (size: number, unit: number): number => Math.log2(1 + size / unit);

const leadsAway = ({ tag, attributes }: Box): boolean =>
  tag === "a" && /^(?!#|javascript:)./i.test(attributes.get("href") ?? "");

const isNamedElsewhere = (box: Box): boolean =>
  box.tag === "nav" ||
  box.tag === "footer" ||
  (box.tag !== "body" && box.tag !== "html" && NAMED_ELSEWHERE.test(namesOf(box)));

/** The same for the items of one list, whose ids differ only in their numbers. The sections of a page have names. */
const kindOf = ({ tag, attributes }: Box): string =>
  `${tag}.${attributes.get("class")?.trim().split(" ", 1)[0] ?? ""}#${/^\D*$/.exec(attributes.get("id") ?? "")?.[0] ?? ""}`;

/** Elements that stand for other products: a link with a price in it, or one of several alike with both. */
function findCards(outline: Outline, prices: number[]): Set<Box> {
  const linking = new Set<Box>();
  for (const link of outline.boxes.filter(leadsAway)) {
    for (let box: Box | undefined = link; box && sizeOf(box) <= LONGEST_CARD && !linking.has(box); box = box.parent)
      linking.add(box);
  }
  const priced = new Set(
    prices.flatMap((at) => lineage(outline.boxAt(at), LONGEST_CARD).filter((box) => linking.has(box))),
  );
  const cards = new Set([...priced].filter(leadsAway));
  const seen = new Map<Box | undefined, Map<string, Box>>();
  for (const box of priced) {
    const kind = kindOf(box);
    const siblings = seen.get(box.parent) ?? new Map<string, Box>();
    const twin = siblings.get(kind);
    if (twin && sizeOf(twin) < 3 * sizeOf(box) && sizeOf(box) < 3 * sizeOf(twin)) cards.add(twin).add(box);
    seen.set(box.parent, siblings.set(kind, box));
  }
  return cards;
}

/** What an element, or one around it, says against a price inside. */
interface Setting {
  hidden: boolean;
  inCard: boolean;
  namedElsewhere: boolean;
}

const PLAIN: Setting = { hidden: false, inCard: false, namedElsewhere: false };

/** Judges the prices of one page by where they stand. */
export class Places {
  readonly #outline: Outline;
  readonly #landmarks: Landmarks;
  readonly #cards: Set<Box>;
  readonly #settings = new Map<Box, Setting>();

  constructor(outline: Outline, landmarks: Landmarks, prices: number[]) {
    this.#outline = outline;
    this.#landmarks = landmarks;
    this.#cards = findCards(outline, prices);
  }

  judge(at: number): { score: number; elsewhere: boolean } {
    const { headings, buttons } = this.#landmarks;
    const away = ({ start, end }: Box): number => Math.max(start - at, at - end, 0);
    const box = this.#outline.boxAt(at);
    const { hidden, inCard, namedElsewhere } = this.#settingOf(box);
    const fromHeadings = headings.map(
      (heading) =>
        WEIGHTS.distance * doublings(away(heading), 60) +
        WEIGHTS.enclosure * doublings(Math.min(sizeOf(around(box, heading.end - 1)), 30_000), 600) +
        (at < heading.start ? WEIGHTS.aboveHeading : 0),
    );
    const toButton = buttons.reduce((least, button) => Math.min(least, away(button)), Number.POSITIVE_INFINITY);
    const score =
      (headings.length > 0 ? Math.max(...fromHeadings) : WEIGHTS.noHeading) +
      WEIGHTS.nearButton / (1 + toButton / 300) +
      (hidden ? WEIGHTS.hidden : 0) +
      (inCard ? WEIGHTS.inCard : 0) +
      (namedElsewhere ? WEIGHTS.namedElsewhere : 0);
    return { score, elsewhere: inCard || namedElsewhere };
  }

  #settingOf(box: Box): Setting {
    // What also holds the product's name says nothing of one price against another.
    if (!box.parent || this.#landmarks.headings.some(({ end }) => holds(box, end - 1))) return PLAIN;
    let setting = this.#settings.get(box);
    if (!setting) {
      const outer = this.#settingOf(box.parent);
      setting = {
        hidden: outer.hidden || isHidden(box),
        inCard: outer.inCard || this.#cards.has(box),
        namedElsewhere: outer.namedElsewhere || isNamedElsewhere(box),
      };
      this.#settings.set(box, setting);
    }
    return setting;
  }
}
