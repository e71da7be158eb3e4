import { expect, test } from "vitest";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { mixBits } from "../../shared/text/hash.ts";
import { OUTAGES, toHome } from "../support/outages.ts";
import { type Handler, html, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";
import { useTinyWorkingSet } from "./tiny-working-set.ts";

const [FIRST_SEED, SEEDS] = [Number(process.env.FIRST_SEED ?? 1), Number(process.env.SEEDS ?? 6)];
const ROUNDS = 3;

interface Article {
  title: string;
  text: string;
  noindex?: boolean;
}

/** A site of 2 to 10 pages that changes at random, with every page linked from its home page. */
function generateSite(seed: number) {
  let draws = 0;
  const below = (limit: number) => (mixBits(mixBits(seed) + ++draws) >>> 0) % limit;
  const pick = <T>(choices: T[]) => choices[below(choices.length)];
  const word = () => Array.from({ length: 4 }, () => pick([..."bdgklmnprtvz"]) + pick([..."aiou"])).join("");
  const isTitledAlike = below(4) === 0;
  const write = (): Article => ({
    title: isTitledAlike ? "Gazette" : word(),
    text: `marine ${word()} ${word()} ${word()}`,
  });
  const newPath = () => `/${pick(["docs", "blog"])}/${word()}`;
  const articles = new Map(Array.from({ length: 1 + below(9) }, () => [newPath(), write()]));
  const moved = new Map<string, Handler>();
  const home = write();

  const changes = [
    (path: string, article: Article) => articles.set(path, { ...article, text: `${article.text} ${word()}` }),
    (path: string) => articles.set(path, write()),
    () => articles.set(newPath(), write()),
    (_: string, article: Article) => articles.set(newPath(), article),
    (path: string) => articles.set(path, pick([...articles.values()])),
    (path: string, article: Article) => articles.set(path, { ...article, noindex: !article.noindex }),
    (path: string) => articles.size > 1 && articles.delete(path),
    (path: string, article: Article) => {
      const location = newPath();
      articles.set(location, article).delete(path);
      moved.set(path, reply(pick([301, 302, 404]), { location }));
    },
  ];

  const serve: Handler = (request, response) => {
    const article = request.url === "/" ? home : articles.get(request.url!);
    if (!article) return (moved.get(request.url!) ?? reply(404))(request, response);
    const links = article === home ? [...articles.keys()] : ["/"];
    const body =
      (article.noindex ? '<meta name="robots" content="noindex">' : "") +
      html(article.title, article.text) +
      links.map((link) => `<a href="${link}"></a>`).join("");
    const etag = `"${Buffer.from(body).toString("base64")}"`;
    reply(request.headers["if-none-match"] === etag ? 304 : 200, { etag }, body)(request, response);
  };

  return {
    below,
    pick,
    serve,
    change: () => pick(changes)(...pick([...articles])),
    articleAt: (path: string) => (path === "/" ? home : articles.get(path)),
  };
}

const seeds = Array.from({ length: SEEDS }, (_, i) => FIRST_SEED + i);

test.for(seeds)(
  "no outage costs a page, and refreshing then gives the index of a new crawl (seed %i)",
  { timeout: 180_000 },
  async (seed) => {
    if (seed % 2 === 0) useTinyWorkingSet();
    const { below, pick, serve, change, articleAt } = generateSite(seed);
    let answer = serve;
    const site = await serveSite({ "*": (...call) => answer(...call), "/robots.txt": (...call) => answer(...call) });
    const topic = {
      seeds: [site.url],
      crawl: { gone: "purge", scope: "seed-hosts" },
      defining: pick([[], ["marine"]]),
    };
    const crawler = await startCrawler(topic);

    /** A refresh, asked for or scheduled, whose process may be killed part of the way through. */
    async function refresh(mayBeLeftKilled = false) {
      if (below(3) === 0) return crawler.wait(pick([13 * HOUR, DAY, 3 * DAY]));
      const killAt = below(2) === 0 ? site.requests.length + 1 + below(10) : Infinity;
      await crawler.order("refresh");
      await crawler.finish(() => site.requests.length >= killAt);
      if (killAt < Infinity) await crawler.kill();
      if (!mayBeLeftKilled) await crawler.finish();
    }

    await crawler.crawl();
    for (let round = 0; round < ROUNDS; round++) {
      for (let count = below(4); count > 0; count--) change();
      if (below(2) === 0) await refresh();
      const before = await crawler.documents();
      const [name, outage] = pick([...Object.entries(OUTAGES), ["a redirect home", toHome(302, serve)] as const]);
      answer = outage;
      for (let count = 1 + below(2); count > 0; count--) {
        await refresh(count === 1);
        const during = await crawler.documents();
        const isOnSite = ({ path }) => articleAt(path) !== undefined;
        expect(during, `during ${name}`).toEqual(expect.arrayContaining(before.filter(isOnSite)));
      }
      answer = serve;
      await crawler.finish();
    }

    await crawler.refresh();
    const fresh = await startCrawler(topic);
    await fresh.crawl();
    const [refreshed, crawled] = [await crawler.documents(), await fresh.documents()];
    // Which of two identical pages gives the result depends on which was read first.
    const pagesIn = (index: typeof crawled) => index.map(({ path: _, ...page }) => JSON.stringify(page)).sort();
    expect(crawled.length).toBeGreaterThan(0);
    expect(pagesIn(refreshed)).toEqual(pagesIn(crawled));
    for (const { path, text } of refreshed) expect(text).toContain(articleAt(path)!.text);
  },
);
