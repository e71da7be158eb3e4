import type { JSX } from "preact";
import { download, request } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useLoad } from "../api/use-load.ts";
import { link } from "../app/address.ts";
import type { ViewProps } from "../app/views.tsx";
import { Button } from "../ui/button.tsx";
import { OutLink } from "../ui/data.tsx";
import { Empty } from "../ui/empty.tsx";
import { nameFrom } from "../ui/format.ts";
import { Await, Problem } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { SafeFrame } from "../ui/safe-frame.tsx";

const COPY = "GET /api/topics/{topic}/copy";

export function CopyView({ name, query: { id = "" } }: ViewProps): JSX.Element {
  const call = { params: { topic: name }, query: { id } };
  const copy = useLoad(call, async (signal) => {
    const response = await request(COPY, { ...call, signal });
    const type = response.headers.get("content-type") ?? "";
    return { type, text: type.includes("pdf") ? "" : await response.text() };
  });
  const saving = useAction(() => download(`${nameFrom(id)}.pdf`, COPY, call));
  const save = (
    <Button busy={saving.busy} onClick={() => saving.run()}>
      Save the PDF
    </Button>
  );
  return (
    <Page
      title="Stored copy"
      back={{ href: link(["search", name]), label: "Search" }}
      lead={
        <>
          <OutLink url={id} /> as it was fetched, without its scripts, images or links.
        </>
      }
    >
      <Problem error={saving.error} />
      <Await loaded={copy}>
        {({ type, text }) => {
          if (type.includes("html")) return <SafeFrame title="The stored copy" html={text} />;
          if (!type.includes("pdf")) return <pre class="card">{text}</pre>;
          return (
            <Empty title="This copy is a PDF" next={save}>
              Save it to read it.
            </Empty>
          );
        }}
      </Await>
    </Page>
  );
}
