import type { JSX } from "preact";
import { request } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { OutLink } from "../ui/data.tsx";
import { Await } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { SafeFrame } from "../ui/safe-frame.tsx";

export function CopyView({ name, query: { id = "", among, ...search } }: ViewProps): JSX.Element {
  const call = { params: { topic: name }, query: { id } };
  const copy = useLoad(call, async (signal) =>
    (await request("GET /api/topics/{topic}/copy", { ...call, signal })).text(),
  );
  const lead = (
    <>
      <OutLink url={id} /> as it was fetched, without its scripts, images or links.
    </>
  );
  return (
    <Page title="Stored copy" lead={lead} back={{ href: link(["search", among ?? name], search), label: "Results" }}>
      <Await loaded={copy}>{(html) => <SafeFrame title="The stored copy" html={html} />}</Await>
    </Page>
  );
}
