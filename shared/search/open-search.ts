import { element, escaped } from "../text/atom.ts";

/** OpenSearch allows a short name no more. */
const SHORT_NAME = 16;

/** What lets a browser add a topic's portal to its search engines. */
export function openSearchOf(
  { name, title, description }: { name: string; title: string; description: string },
  baseUrl: string,
): string {
  const topic = encodeURIComponent(name);
  const url = (type: string, path: string): string => `<Url type="${type}" template="${escaped(baseUrl + path)}"/>`;
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">',
    element("ShortName", [...(title.length > SHORT_NAME ? name : title)].slice(0, SHORT_NAME).join("")),
    element("Description", (description || `Search ${title}`).slice(0, 1024)),
    element("InputEncoding", "UTF-8"),
    url("text/html", `#/portal/${topic}?q={searchTerms}`),
    url("application/atom+xml", `api/topics/${topic}/search?q={searchTerms}&format=atom`),
    "</OpenSearchDescription>\n",
  ].join("\n");
}
