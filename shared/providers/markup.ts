import { Parser } from "htmlparser2";

/** Providers mark the matching words of a title or snippet with tags. */
export function withoutMarkup(html: string): string {
  const parts: string[] = [];
  new Parser({ ontext: (text) => parts.push(text) }).end(html.slice(0, 2000));
  return parts.join("");
}
