import type { Page } from "../../page/page.ts";
import type { TopicTerms } from "../../topic/similarity.ts";

/** What a page says about itself and about its links. It is stored in the journal as JSON, so it is kept small. */
export interface Clues {
  /** Each URL that the page links to, once. */
  urls: string[];
}

/** Runs on a worker thread, as part of a page's analysis. */
export async function cluesOf(page: Page, _terms: TopicTerms, _isSeed: boolean): Promise<Clues> {
  return { urls: [...new Set(page.links.map((link) => link.url))] };
}
