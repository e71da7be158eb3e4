import { expandTerms } from "../../shared/mining/jobs.ts";
import { mineTerms } from "../../shared/mining/mine.ts";
import type { Proposal } from "../../shared/mining/proposal.ts";
import { hashText } from "../../shared/text/hash.ts";
import { wordsOf } from "../../shared/text/words.ts";
import { TopicMatcher } from "../../shared/topic/similarity.ts";
import { type Figure, inlinePlatform, mean } from "./evaluation.ts";
import { isAbout, readArticles, readSubjects } from "./subjects.ts";

const DRAWS = 5;
const SAMPLES = 10;

function listsOf(proposals: Proposal[]) {
  const terms = (name) => proposals.filter(({ list }) => list === name).map(({ term }) => term);
  return { defining: terms("defining"), positive: terms("positive"), negative: terms("negative") };
}

/** Ties count against the subject's articles. */
function averagePrecision(proposals: Proposal[], articles, subject: string) {
  const matcher = new TopicMatcher({ ...listsOf(proposals), senses: {} });
  const ranked = articles
    .map((article) => ({ hit: isAbout(article, subject), ...matcher.similarity(article.titleWords, article.words) }))
    .sort((a, b) => b.score - a.score || a.hit - b.hit);
  const ranks = ranked.flatMap(({ hit }, at) => (hit ? [at + 1] : []));
  return mean(ranks.map((rank, found) => (found + 1) / rank));
}

function drawOf(articles, subject: string, draw: number) {
  const place = ({ id }) => hashText(`${draw} ${subject} ${id}`);
  const shuffled = articles.map((article) => [place(article), article]).sort(([a], [b]) => a - b);
  const [relevant, irrelevant] = [true, false].map((wanted) =>
    shuffled.flatMap(([, article]) => (isAbout(article, subject) === wanted ? [article] : [])).slice(0, SAMPLES),
  );
  const others = articles.filter((article) => !relevant.includes(article) && !irrelevant.includes(article));
  const texts = (set) => set.map(({ title, text }) => `${title}\n${text}`);
  const samples = { relevant: texts(relevant), irrelevant: texts(irrelevant), control: [] };
  return {
    mine: (limit: number) => mineTerms(samples, limit),
    expand: async (platform, mined) => [
      ...mined,
      ...(await expandTerms(platform, listsOf(mined), [...samples.relevant, ...samples.irrelevant], 30)),
    ],
    measure: (proposals: Proposal[]) => averagePrecision(proposals, others, subject),
  };
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const articles = readArticles(data).map((article) => ({
    ...article,
    titleWords: wordsOf(article.title),
    words: wordsOf(article.text),
  }));
  const subjects = readSubjects(data);
  const draws = Array.from({ length: DRAWS }, (_, draw) => subjects.map((subject) => drawOf(articles, subject, draw)));
  const byDraw = draws.map((each) => mean(each.map(({ mine, measure }) => measure(mine(100)))));
  const platform = inlinePlatform();
  const expansion = async (limit: number, before: number): Promise<Figure> => ({
    label: `MAP of ${limit} mined terms and 30 expansions, first draw`,
    value: mean(
      await Promise.all(
        draws[0].map(async ({ mine, expand, measure }) => measure(await expand(platform, mine(limit)))),
      ),
    ),
    baseline: `unexpanded ${before.toFixed(3)}`,
  });
  return [
    { label: `MAP of 100 mined terms, ${DRAWS} draws`, value: mean(byDraw), target: "0.72" },
    await expansion(100, byDraw[0]),
    await expansion(5, mean(draws[0].map(({ mine, measure }) => measure(mine(5))))),
  ];
}
