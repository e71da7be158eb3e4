import type { JSX } from "preact";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { go, link } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { urlSources } from "../ui/draft.ts";
import { Form, TextField } from "../ui/form.tsx";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Problem } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";

const WITH_SCHEME = /^https?:\/\//i;
const BARE = /^[\w-]+(\.[\w-]+)*\.([a-z]{2,}|\d+)(:\d+)?([/?]|$)/i;

/** A page that cannot be read goes to the watch's builder, which says why and can sign in. */
async function formFor(url: string): Promise<string> {
  const [page] = await finishJob(await api("POST /api/prices/read", { body: { sources: urlSources([url]) } }));
  const isProduct = page && "sells" in page && page.sells && (page.amount ?? page.availability) !== null;
  return isProduct ? link(["new-price"], { url, product: page.name ?? undefined }) : link(["new-watch"], { url });
}

/** One address leads to a watch or a price watch. Anything else describes a topic, and its addresses are the seeds. */
async function destinationOf(typed: string): Promise<string> {
  const words = urlsIn(typed);
  const areAllAddresses = words.every((word) => WITH_SCHEME.test(word) || BARE.test(word));
  // Among other words, "Node.js" is no address.
  const urls = words.filter((word) => areAllAddresses || WITH_SCHEME.test(word) || /^www\./i.test(word));
  const full = urls.map((url) => (WITH_SCHEME.test(url) ? url : `https://${url}`));
  if (words.length === 1 && full[0]) return formFor(full[0]);
  const about = areAllAddresses ? "" : urls.reduce((text, url) => text.replace(url, ""), typed);
  return link(["new-topic"], { about: about.replace(/\s+/g, " ").trim(), seeds: full.join(" ") });
}

export function StartBox(): JSX.Element {
  const { value, bind, forget } = useKeptDraft({ typed: "" });
  const starting = useAction(async () => {
    const destination = await destinationOf(value.typed);
    forget();
    go(destination);
  });
  return (
    <Form action={starting}>
      <div class="row start-box">
        <TextField
          label="A subject, a page or a product"
          hideLabel
          required
          placeholder="Describe a subject, or paste an address"
          {...bind("typed")}
        />
        <Button submit kind="primary" busy={starting.busy}>
          Follow it
        </Button>
      </div>
      <Progress of={starting}>Reading the page</Progress>
      <Problem error={starting.error} />
    </Form>
  );
}
