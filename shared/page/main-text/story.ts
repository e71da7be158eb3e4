import { Hint } from "./hints.ts";
import { bestOf, holds, type Measure, type Measures, SHORTEST_STORY, type Span } from "./measures.ts";
import type { Region } from "./segments.ts";

// The numbers are round guesses, checked by test/eval/main-text.eval.ts.
/** A region with this share of the page's prose is layout, whatever it is named: "content-and-sidebar". */
const WRAPPER_SHARE = { withHeadline: 0.3, without: 0.7 };
/** Comments can outweigh what they comment on. */
const COMMENT_WEIGHT = 0.2;
/** A region gives way to one within it that has this share of its value. */
const INNER_SHARE = { named: 0.7, unnamed: 0.85 };
/** What a block that is not prose takes from the value of a region. */
const COST = { ofBlock: 5, ofLinkedCharacter: 0.5, ofExcludedCharacter: 0.15, mostCharacters: 100 };
const LINK_SHARE = { ofList: 0.6, ofBlock: 0.75 };
/** At most this share of a story is cut from each end as labels. */
const EDGE_SHARE = 0.05;
const LONGEST_LABEL = 80;
/** In paragraphs. A headline with no more than a summary and a byline under it has its story still to come. */
const LONGEST_INTRODUCTION = 2;

/** The heading that the title repeats, else the first `h1` that is no link, as the site's name is. */
export function headlineOf(page: Measures, title: string): number | undefined {
  const { blocks, linked } = page.segments;
  const headings = [...blocks.keys()].filter((at) => blocks[at]!.heading && !page.hidden[at]);
  const repeated = headings.find(
    (at) => blocks[at]!.text.length * 2 > title.length && title.includes(blocks[at]!.text),
  );
  return repeated ?? page.hinted(Hint.headline).find(({ start }) => !linked[start] && !page.hidden[start])?.start;
}

/** Stories with headlines of their own that follow the page's, as they do where a site scrolls without end. */
function laterStories(page: Measures, headline: number, prose: Measure): Region[] {
  const { blocks, regions } = page.segments;
  // The headline may stand just above its article.
  const reach = (hints: number): number => headline + (hints & Hint.article ? LONGEST_INTRODUCTION + 1 : 0);
  const around = regions.filter(({ start, end, hints }) => start <= reach(hints) && headline < end);
  const paragraphs = page.summing((at) => Number(!blocks[at]!.heading && page.proseAt(at) > 0));
  const own = around.find(({ end, hints }) => {
    const text = { start: headline, end };
    const isWhole = hints & (Hint.article | Hint.post) || paragraphs(text) > LONGEST_INTRODUCTION;
    return isWhole && prose(text) >= SHORTEST_STORY;
  });
  if (!own) return [];
  // Within the headline's article, a heading only starts a part of it.
  const { end } = around.find((region) => region.hints & Hint.article && holds(region, own)) ?? own;
  const [h1, h2] = [Hint.headline, Hint.subhead].map((hint) => new Set(page.hinted(hint).map(({ start }) => start)));
  return regions.filter((region) => {
    const { start, hints } = region;
    if (start < end || prose(region) < SHORTEST_STORY) return false;
    const opensWith = (headings: Set<number>): boolean =>
      [0, 1, 2].some((at) => start + at < region.end && headings.has(start + at));
    if (hints & (Hint.article | Hint.post | Hint.ancillary)) return opensWith(h1!) || opensWith(h2!);
    return opensWith(h1!) && !(hints & Hint.section);
  });
}

/** The stories that follow the headline's own, on a page that marks that one as an article or a post. */
export function storiesAfterOwn(page: Measures, title: string): Region[] {
  const articles = page.hinted(Hint.article | Hint.post);
  const headline = articles.length > 1 ? headlineOf(page, title) : undefined;
  if (headline === undefined || !articles.some(({ start, end }) => start <= headline && headline < end)) return [];
  return laterStories(page, headline, page.prose);
}

/** The regions that their names or tags put outside the story. */
function excludedRegions(page: Measures, headline: number | undefined): Region[] {
  const inComments = page.coverage(page.hinted(Hint.comments));
  const prose = page.summing((at) => page.proseAt(at) * (inComments[at] ? COMMENT_WEIGHT : 1));
  const landmarks = new Set(page.hinted(Hint.story | Hint.headline | Hint.main).map(({ start }) => start));
  const landmarksIn = page.summing((at) => Number(landmarks.has(at)));
  const isWrapper = (region: Region): boolean =>
    prose(region) > prose(page.whole) * (landmarksIn(region) ? WRAPPER_SHARE.withHeadline : WRAPPER_SHARE.without);
  const isHeading = ({ start, end, hints }: Region): boolean =>
    end === start + 1 && page.segments.blocks[start]!.heading && (hints & Hint.boilerplate) === Hint.aside;
  const named = page.hinted(Hint.boilerplate).filter((region) => !isWrapper(region) && !isHeading(region));
  const later = new Set(headline === undefined ? [] : laterStories(page, headline, prose));

  const articles = page.hinted(Hint.article).filter((article) => !later.has(article));
  const own = bestOf(articles.filter(landmarksIn), prose);
  if (!own || prose(own) < SHORTEST_STORY) return [...named, ...later];
  return [...named, ...later, ...articles.filter((other) => !holds(own, other) && !holds(other, own))];
}

/** The smallest region that holds most of the value of the most valuable one. */
function bodyOf(page: Measures, value: Measure): Region | undefined {
  const { regions } = page.segments;
  const best = bestOf([...regions, page.whole], value)!;
  if (value(best) < SHORTEST_STORY) return undefined;
  const isEnough = (region: Region): boolean =>
    value(region) >= value(best) * (region.hints & Hint.story ? INNER_SHARE.named : INNER_SHARE.unnamed);
  return regions.find((region) => holds(best, region) && isEnough(region)) ?? best;
}

function withoutEdges(page: Measures, body: Span, isLabel: (at: number) => boolean): Span {
  const most = page.length(body) * EDGE_SHARE;
  let { start, end } = body;
  while (start < end && isLabel(start) && page.length({ start: body.start, end: start }) < most) start++;
  while (start < end && isLabel(end - 1) && page.length({ start: end, end: body.end }) < most) end--;
  return { start, end };
}

/** Says which blocks are the running text of a news or blog article. Undefined if the page has none. */
export function storyIn(page: Measures, title: string): ((at: number) => boolean) | undefined {
  const { blocks, linked, regions } = page.segments;
  const headline = headlineOf(page, title);
  const excluded = page.coverage(excludedRegions(page, headline));
  const value = page.summing((at) => {
    const { text, heading } = blocks[at]!;
    if (excluded[at]) return -COST.ofExcludedCharacter * Math.min(text.length, COST.mostCharacters);
    return (!heading && page.proseAt(at)) || -COST.ofBlock - COST.ofLinkedCharacter * linked[at]!;
  });
  const body = bodyOf(page, value);
  if (!body) return undefined;

  const isList = (region: Region): boolean =>
    page.linkShare(region) > LINK_SHARE.ofList && page.length(region) < page.length(body) / 2;
  const listed = page.coverage(regions.filter(isList));
  const isKept = (at: number): boolean =>
    !excluded[at] && !listed[at] && linked[at]! <= blocks[at]!.text.length * LINK_SHARE.ofBlock;
  const { start, end } = withoutEdges(page, body, (at) => {
    const { text, heading } = blocks[at]!;
    const opensText = headline !== undefined && at > headline && at + 1 < body.end && isKept(at + 1);
    if (heading && opensText && text.length < LONGEST_LABEL && page.proseAt(at + 1) > 0) return !isKept(at);
    return !isKept(at) || heading || (text.length < LONGEST_LABEL && !/[.!?。"”]$/.test(text));
  });
  const story = new Set<number>();
  const paragraphs = new Set<string>();
  // A page may hold its text once for each size of screen.
  for (let at = start; at < end; at++) {
    const { text } = blocks[at]!;
    if (!isKept(at) || paragraphs.has(text)) continue;
    if (text.length >= LONGEST_LABEL) paragraphs.add(text);
    story.add(at);
  }
  return (at) => story.has(at);
}
