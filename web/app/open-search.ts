import { pathOf } from "../../shared/api/client.ts";
import { address } from "./address.ts";

/** On a portal, links its OpenSearch description. A browser looks for that as the page loads, before any view has. */
export function offerSearchEngine(): void {
  const link = Object.assign(document.createElement("link"), {
    rel: "search",
    type: "application/opensearchdescription+xml",
  });
  const follow = (): void => {
    const [view, topic] = address.get().path;
    link.remove();
    if (view !== "portal" || !topic) return;
    Object.assign(link, {
      title: topic,
      href: pathOf("GET /api/topics/{topic}/opensearch.xml", { params: { topic } }),
    });
    document.head.append(link);
  };
  address.subscribe(follow);
  follow();
}
