import { Parser } from "htmlparser2";
import type { Draft, Drafts } from "./draft.ts";

/** A feed reader's subscriptions. Its folders and categories become tags. */
export function readOpml(text: string): Drafts {
  const feeds = new Map<string, Draft & { settings: { tags: string[] } }>();
  const folders: string[] = [];
  const onopentag = (element: string, attributes: Record<string, string>): void => {
    if (element !== "outline") return;
    const title = attributes.title || attributes.text || "";
    const url = (attributes.xmlurl || attributes.url || attributes.htmlurl)
      ?.trim()
      .replace(/^feed:(\/\/(?!http))?/, (_, bare) => (bare ? "http://" : ""));
    const tags = [...(feeds.get(url!)?.settings.tags ?? []), ...folders, ...(attributes.category?.split(/[,/]/) ?? [])];
    if (url) feeds.set(url, { kind: "watch", title, url, settings: { tags }, notes: [] });
    folders.push(url ? "" : title);
  };
  const onclosetag = (element: string): unknown => element === "outline" && folders.pop();
  // Forgiving, since many exports leave an ampersand unescaped.
  new Parser({ onopentag, onclosetag }, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true }).end(
    text,
  );
  const notes = /<\/opml>/i.test(text) ? [] : ["The file ends early, so feeds may be missing."];
  return { drafts: [...feeds.values()], notes };
}
