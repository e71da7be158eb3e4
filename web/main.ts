import type { ReplyOf } from "../shared/api/types.ts";

const token = new URLSearchParams(location.hash.slice(1)).get("token");

document.forms[0]!.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { topic, q } = Object.fromEntries(new FormData(document.forms[0])) as Record<string, string>;
  const response = await fetch(`api/topics/${encodeURIComponent(topic!)}/search?q=${encodeURIComponent(q!)}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const { hits = [] }: ReplyOf<"GET /api/topics/{topic}/search"> = await response.json();
  const items = hits.map(({ title, snippet }) =>
    Object.assign(document.createElement("li"), { textContent: `${title}: ${snippet}` }),
  );
  document.querySelector("ol")!.replaceChildren(...items);
});
