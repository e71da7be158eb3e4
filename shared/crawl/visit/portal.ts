import type { Page } from "../../page/page.ts";

/** Links are 0.36 to 0.91 of the main text on four manuals' home pages, and under 0.1 on their articles. */
const MOST_LINKED = 0.3;
/** An article's address may end in a slash too, but no other pages lie beneath it. */
const LEAST_BENEATH = 3;

const FOLDER_PAGE = /\/((index|default)\.\w+)?$/;

export function isHome(url: string): boolean {
  const { pathname, hash } = new URL(url);
  return pathname.replace(FOLDER_PAGE, "") === "" && !hash;
}

/** Whether a page is there to lead to others, as a home page or a table of contents is. */
export function isPortal(url: string, { blocks, links }: Page, mainText: string): boolean {
  const { origin, pathname, search } = new URL(url);
  const folder = !search && FOLDER_PAGE.test(pathname) && origin + pathname.replace(FOLDER_PAGE, "/");
  const beneath = new Set(links.flatMap((link) => (folder && link.url.startsWith(folder) ? link.url : [])));
  beneath.delete(url);
  const linked = links.reduce((sum, link) => sum + (blocks[link.block]?.main ? link.text.length : 0), 0);
  return (!search && isHome(url)) || beneath.size >= LEAST_BENEATH || linked >= MOST_LINKED * mainText.length;
}
