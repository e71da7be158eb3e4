import type { Handler } from "../support/site.ts";
import { watching } from "./support.ts";

export const served =
  (type: string, body: string | (() => string)): Handler =>
  (_, response) =>
    response.writeHead(200, { "content-type": type }).end(typeof body === "string" ? body : body());

let builds = 0;

export const rssOf = (...items: string[]) => `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Harbour</title>
<lastBuildDate>${new Date(++builds * 1e7).toUTCString()}</lastBuildDate>${items.map((item) => `<item>${item}</item>`).join("\n")}
</channel></rss>`;

export const post = (title: string, text = `All about ${title}.`) =>
  `<title>${title}</title><link>https://harbour.example/${encodeURIComponent(title)}</link><description>${text}</description>`;

/** A feed of posts with these titles. */
export const feed = (titles: string) =>
  served("application/rss+xml", rssOf(...(titles.match(/\S+/g) ?? []).map((title) => post(title))));

/** A watch, and the titles that its alerts list for each page in turn. */
export async function watchingList(settings: object = {}) {
  const watch = await watching(settings);
  const titlesOver = async (...pages: (string | Handler)[]) => {
    const titles: string[] = [];
    for (const page of pages) {
      const { alerts } = await watch.see(page);
      titles.push(
        alerts.map(({ items, message }) => items?.map(({ title }) => title).join(" ") ?? message).join(" | "),
      );
    }
    return titles;
  };
  return { ...watch, titlesOver };
}
