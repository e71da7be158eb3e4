import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { CandidateRow } from "./candidates.tsx";
import type { PriceWatch } from "./money.ts";

/** The pages that may sell the product, each waiting for a yes or a no. */
export function Doubtful({ watch: { name, doubtful }, onAdded }: { watch: PriceWatch; onAdded(): void }): JSX.Element {
  const canEdit = useCanEdit();
  const params = { name };
  const answering = useAction((url: string, isIt: boolean) =>
    isIt
      ? api("POST /api/prices/{name}/shops", { params, body: { url } }).then(onAdded)
      : api("DELETE /api/prices/{name}/shops", { params, query: { url } }).then(() => undefined),
  );
  return (
    <Section title="Is this the product?" lead="These pages send no alerts until you say yes.">
      <ul class="divided scrolling">
        {doubtful.map((page) => (
          <CandidateRow key={page.url} page={page}>
            {canEdit && (
              <div class="row">
                <Button busy={answering.busy} onClick={() => answering.run(page.url, true)}>
                  Yes, watch it
                </Button>
                <Button kind="quiet" busy={answering.busy} onClick={() => answering.run(page.url, false)}>
                  No
                </Button>
              </div>
            )}
          </CandidateRow>
        ))}
      </ul>
      <Problem error={answering.error} />
    </Section>
  );
}
