import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { OutLink } from "../ui/data.tsx";
import { capitalised, shortUrl } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { UrlQuestion } from "../ui/url-question.tsx";
import type { PriceWatch } from "./money.ts";

/** The pages that were turned down, and the way to add one all the same. */
export function Candidates({
  watch: { name, rejected },
  onAdded,
}: {
  watch: PriceWatch;
  onAdded(): Promise<void>;
}): JSX.Element {
  const canEdit = useCanEdit();
  const adding = useAction(async (url: string) => {
    await api("POST /api/prices/{name}/shops", { params: { name }, body: { url } });
    await onAdded();
  });
  return (
    <Section
      title="Rejected pages"
      lead={rejected.length > 0 ? "These do not seem to sell this product." : "No page was turned down."}
    >
      {rejected.length > 0 && (
        <ul class="divided scrolling">
          {rejected.map(({ url, title, reason }) => (
            <li key={url} class="row">
              <div class="grow">
                <OutLink url={url} class="title-link">
                  {title || shortUrl(url)}
                </OutLink>
                <p class="hint">{capitalised(reason)}</p>
              </div>
              {canEdit && (
                <Button kind="quiet" busy={adding.busy} onClick={() => adding.run(url)}>
                  Add it anyway
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
      {canEdit && <UrlQuestion label="A shop’s page for this product" verb="Add a shop" action={adding} />}
    </Section>
  );
}
