import type { ComponentChildren, JSX } from "preact";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { OutLink } from "../ui/data.tsx";
import { capitalised, shortUrl } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { UrlQuestion } from "../ui/url-question.tsx";
import type { PriceWatch } from "./money.ts";

export function CandidateRow({
  page: { url, title, reason },
  children,
}: {
  page: PriceWatch["rejected"][number];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="row">
      <div class="grow">
        <OutLink url={url} class="title-link">
          {title || shortUrl(url)}
        </OutLink>
        <p class="hint">
          {capitalised(reason)} · {new URL(url).host}
        </p>
      </div>
      {children}
    </li>
  );
}

/** The pages that were turned down, and the way to add one all the same. */
export function Candidates({ watch, onAdded }: { watch: PriceWatch; onAdded(): void }): JSX.Element {
  const canEdit = useCanEdit();
  const rejected = watch.rejected.filter(({ doubtful }) => !doubtful);
  const add = (url: string): Promise<void> =>
    api("POST /api/prices/{name}/shops", { params: { name: watch.name }, body: { url } }).then(onAdded);
  const [adding, overruling] = [useAction(add), useAction(add)];
  return (
    <Section
      title="Other pages"
      lead={rejected.length > 0 ? "These were rejected: they do not seem to sell this product." : "None was rejected."}
    >
      {rejected.length > 0 && (
        <ul class="divided scrolling">
          {rejected.map((page) => (
            <CandidateRow key={page.url} page={page}>
              {canEdit && (
                <Button kind="quiet" busy={overruling.busy} onClick={() => overruling.run(page.url)}>
                  Add it anyway
                </Button>
              )}
            </CandidateRow>
          ))}
        </ul>
      )}
      <Problem error={overruling.error} />
      {canEdit && <UrlQuestion label="A shop’s page for this product" verb="Add a shop" action={adding} />}
    </Section>
  );
}
