import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import "./berth.css";

export default function Berth({ id }) {
  const [berth, setBerth] = useState();
  useEffect(async () => {
    const loaded = await (await fetch(`/api/berths/${id}`)).json();
    document.title = loaded.title;
    setBerth(loaded);
  }, [id]);
  if (!berth) return h("main", null, "Loading…");
  const links = berth.next.map((next) => h("li", null, h("a", { href: `/berths/${next}` }, `Berth ${next}`)));
  return h("main", null, h("h1", null, berth.title), h("p", null, berth.text), h("ul", null, links));
}
