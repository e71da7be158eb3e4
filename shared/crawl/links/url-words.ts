import { unescape as decodeLeniently } from "node:querystring";
import { hashText } from "../../text/hash.ts";
import { slotOf } from "./slots.ts";

const MOST_CHARACTERS = 120;

const pathStart = (url: string): number => url.indexOf("/", url.indexOf("//") + 2);

/** The last part of a normalised URL as words: "crude oil" for "/topics/crude-oil/index.html". */
export function slugOf(url: string): string {
  const [path = "", query = ""] = url.slice(pathStart(url)).split("?", 2);
  const trimmed = path.replace(/(\/index)?\.[a-z]{3,5}$|\/$/, "");
  const slug = `${trimmed.slice(trimmed.lastIndexOf("/") + 1)} ${query}`.slice(0, MOST_CHARACTERS);
  return decodeLeniently(slug).replace(/[-_+]/g, " ").trim();
}

/** The slots of a normalised URL's host and of its first two folders, which tend to keep to a subject. */
export function placesOf(url: string): number[] {
  const path = url.split("?", 1)[0]!;
  const places: number[] = [];
  for (let end = pathStart(path); end >= 0 && places.length < 3; end = path.indexOf("/", end + 1)) {
    places.push(slotOf(hashText(path.slice(0, end))));
  }
  return places;
}
