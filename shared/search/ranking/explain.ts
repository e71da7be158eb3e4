import { relevanceOf } from "../../index/columns.ts";
import { rowOf, segmentOf } from "../../index/document-number.ts";
import { headingCount, ONLY_ASIDE, placeIn, titleCount } from "../../index/postings.ts";
import type { Explanation } from "../results.ts";
import { sourcesOf } from "./links.ts";
import { hasClause, hasEveryKeyword, type Plan, pointsOf } from "./plan.ts";
import { topicBoost } from "./scores.ts";
import type { Match } from "./top.ts";

function describeOccurrences(count: number, fields: number, isLinked: boolean): string {
  const places = [
    titleCount(fields) > 0 && "in the title",
    headingCount(fields) > 0 && "in a heading",
    fields & ONLY_ASIDE && "only outside the main text",
    isLinked && "in links from other pages",
  ];
  if (count === 0) return "only in links from other pages";
  return [count === 1 ? "once" : `${count} times`, ...places.filter(Boolean)].join(", ");
}

export function explain(
  plan: Plan,
  { document, score, nearness, feedback, citations, passage, meaning, preferences = [] }: Match,
): Explanation {
  const staticRank = plan.index.columnsOf(document).staticRank[rowOf(document)]!;
  const boost = topicBoost(staticRank);
  const lift = hasEveryKeyword(plan, document) ? plan.lift : 0;
  const preferred = preferences.reduce((sum, { points }) => sum + points, 0);
  const words = plan.scorers.flatMap((scorer) => {
    const { clause, list, inlinks, size } = scorer;
    const postings = list[segmentOf(document)]!;
    const at = placeIn(postings, rowOf(document));
    if (!hasClause(scorer, document)) return [];
    const points = pointsOf(plan, scorer, document) / boost;
    if (!clause) return { factor: "filters", detail: "the page passes them", points };
    const occurrences = describeOccurrences(
      postings.counts[at] ?? 0,
      postings.fields[at] ?? 0,
      sourcesOf(inlinks, document) > 0,
    );
    return {
      factor: "word",
      detail: `${clause.text}: ${occurrences}; in ${size} of ${plan.index.size} pages`,
      points,
    };
  });
  const others = [
    { factor: "nearness", detail: "the words stand close together", points: nearness / boost },
    {
      factor: "section",
      detail: passage?.isNamed ? "the query is the name of the page or of a section" : "the words stand in one section",
      points: (passage?.points ?? 0) / boost,
    },
    {
      factor: "topic",
      detail: `relevance to the topic is ${relevanceOf(staticRank).toFixed(2)}`,
      points: (score - preferred - feedback - citations - (meaning?.points ?? 0) - lift) * (1 - 1 / boost),
    },
    {
      factor: "meaning",
      detail: meaning?.isAssumed
        ? "the model has not read the page, so its words stand in"
        : "the page is close to the query in meaning",
      points: meaning?.points ?? 0,
    },
    { factor: "links", detail: "the best results link to the page", points: citations },
    { factor: "feedback", detail: "the page resembles the best results", points: feedback },
    ...preferences,
    { factor: "all words", detail: "the page has every word of the query", points: lift },
  ];
  return [...words, ...others.filter(({ factor, points }) => points > 0 || factor === "topic")];
}
