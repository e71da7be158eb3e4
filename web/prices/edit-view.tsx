import type { JSX } from "preact";
import { recipientsIn, urlsIn } from "../../shared/text/addresses.ts";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api, faultsOf, fieldError, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { go, link } from "../app/address.ts";
import { RemoveButton } from "../ui/dialog.tsx";
import { toggled, urlSources, withoutBlanks } from "../ui/draft.ts";
import { Editor } from "../ui/editor.tsx";
import { Checkbox, TextField } from "../ui/form.tsx";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Await } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { ProxyField } from "../ui/proxy-field.tsx";
import { RenderField } from "../ui/render-field.tsx";
import { requireTimes, ScheduleFields } from "../watches/schedule-fields.tsx";
import type { PriceWatch } from "./money.ts";

type Definition = PriceWatch["definition"];

const EVENTS: [Definition["alertOn"][number], string][] = [
  ["lowest", "A new lowest price"],
  ["cheapest", "A new cheapest shop"],
  ["stock", "A return to stock"],
  ["price", "Any change of price"],
];

interface Props {
  saved?: Definition;
  revision?: string;
  /** What a new watch starts with. */
  given?: ViewProps["query"];
}

/** The page's own name for what it sells. */
async function productAt(url: string): Promise<string> {
  const reading = await api("POST /api/prices/read", { body: { sources: urlSources([url]) } }).catch((error: Error) => {
    throw fieldError("urls", faultsOf(error)[0]?.cause ?? error.message);
  });
  const [page] = await finishJob(reading);
  if (page && "name" in page && page.name && (page.amount ?? page.availability)) return page.name;
  const cause = page && ("error" in page ? page.error : page.doubt);
  throw fieldError("product", `Name the product, since its page does not: ${cause ?? "it has no heading"}.`);
}

function PriceForm({ saved, revision, given }: Props): JSX.Element {
  const draft = useKeptDraft(
    {
      exclude: [] as string[],
      topics: [] as string[],
      ...saved,
      product: saved?.product ?? given?.product ?? "",
      alertOn: saved?.alertOn ?? [],
      urls: saved?.urls.map(({ url }) => url).join("\n") ?? given?.url ?? "",
      notify: saved?.notify.join(", ") ?? "",
    },
    revision,
  );
  const { value, bind, change, query } = draft;
  const saving = useAction(async () => {
    requireTimes(value);
    // A shop that stays keeps its selector.
    const urls = urlsIn(value.urls).map((url) => saved?.urls.find((shop) => shop.url === url) ?? { url });
    const product = value.product.trim() || (urls[0] && !saved ? await productAt(urls[0].url) : "");
    if (!product && !urls[0]) throw fieldError("product", "Name the product, or give a shop’s page for it.");
    const body = { ...withoutBlanks({ ...value, product }), urls, notify: recipientsIn(value.notify) };
    const watch = await api("POST /api/prices", { query, body });
    if (!watch.paused) await api("POST /api/prices/{name}/check", { params: { name: watch.name }, body: {} });
    go(link(["prices", watch.name]));
  });
  const remove = (): Promise<void> =>
    api("DELETE /api/prices/{name}", { params: { name: saved!.name } })
      .then(draft.forget)
      .then(() => go("#/prices"));
  const removal = saved && (
    <RemoveButton what={saved.name} remove={remove}>
      The price watch goes, with the history of its prices.
    </RemoveButton>
  );
  return (
    <Editor draft={draft} saving={saving} saveLabel={saved ? "Save" : "Find prices"} removal={removal}>
      <Section title="Product">
        <div class="columns">
          <TextField
            label="Product"
            hint="With its model and size. Left empty, it is taken from the first shop’s page."
            {...bind("product")}
          />
          <TextField
            label="Barcode"
            inputMode="decimal"
            placeholder="Optional"
            hint="It tells near models apart."
            {...bind("gtin")}
          />
          <TextField label="Name" disabled={!!saved} placeholder="Made from the product" {...bind("name")} />
        </div>
        <TextField
          label="Shops"
          rows={4}
          placeholder="One address to a line"
          hint="Pages that sell it. More are found in your topics, and by SearXNG or Brave if you have set one."
          {...bind("urls")}
        />
        <TextField
          label="Compare in"
          placeholder="Each shop’s own currency"
          hint="A code such as EUR, at the ECB’s daily rates."
          {...bind("convertTo")}
        />
        <details>
          <summary>Proxy, scripts and encoding</summary>
          <div class="columns wide">
            <ProxyField {...bind("proxy")} />
            <RenderField {...bind("render")} />
            <TextField
              label="Encoding"
              placeholder="As each page says"
              hint="Such as windows-1251, for a shop that cannot be read without it."
              {...bind("encoding")}
            />
          </div>
        </details>
      </Section>
      <Section
        title="Tell me of"
        lead="With none of these set, you hear of a new lowest price, a new cheapest shop and a return to stock."
      >
        <div class="columns">
          <TextField label="A price below" placeholder="250 USD" {...bind("below")} />
          <TextField label="A drop by" placeholder="5%" hint="Since the last alert." {...bind("drop")} />
          <TextField label="A price above" placeholder="300 USD" {...bind("above")} />
          <TextField label="A rise by" placeholder="5%" {...bind("rise")} />
        </div>
        <div class="columns">
          {EVENTS.map(([event, label]) => (
            <Checkbox
              key={event}
              label={label}
              value={value.alertOn.includes(event)}
              onChange={(wanted) => change({ alertOn: toggled(value.alertOn, event, wanted) })}
            />
          ))}
        </div>
      </Section>
      <Section title="Schedule">
        <ScheduleFields value={value} onChange={change} usual="6h" />
        <NotifyField {...bind("notify")} />
      </Section>
    </Editor>
  );
}

export function NewPriceView({ query }: ViewProps): JSX.Element {
  return (
    <Page title="New price watch" back={{ href: "#/prices", label: "Prices" }}>
      <PriceForm key={query.url} given={query} />
    </Page>
  );
}

export function EditPriceView({ name }: ViewProps): JSX.Element {
  const watch = useReply("GET /api/prices/{name}", { params: { name } });
  return (
    <Page title={`Edit ${name}`} back={{ href: link(["prices", name]), label: watch.data?.product ?? name }}>
      <Await loaded={watch}>{({ definition, revision }) => <PriceForm saved={definition} revision={revision} />}</Await>
    </Page>
  );
}
