import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { useReply } from "../api/use-load.ts";
import { type Address, link, linkHere } from "../app/address.ts";
import { capitalised, formatNumber } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { ALL_TOPICS, isBrowsing, parametersOf, searchRouteOf, TYPE_LABELS } from "./asking.ts";
import { Syntax } from "./syntax.tsx";

interface Choice {
  name: string;
  label?: string;
  count?: number;
}

interface GroupProps {
  title: string;
  choices: Choice[];
  chosen: string | undefined;
  /** The link that narrows to a choice, or with none widens again. */
  linkTo(name: string | undefined): string;
}

/** These cost more than the hits, so they wait for a pause in typing. */
const PAUSE_MS = 200;
const SHOWN_CHOICES = 8;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

function Group({ title, choices, chosen, linkTo }: GroupProps): JSX.Element | null {
  if (choices.length < 2 && !chosen) return null;
  const shown = choices.slice(0, SHOWN_CHOICES);
  if (chosen && !shown.some(({ name }) => name === chosen)) shown.unshift({ name: chosen });
  return (
    <section aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      {shown.map(({ name, label = name, count }) => (
        <a key={name} href={linkTo(name === chosen ? undefined : name)} aria-current={name === chosen || undefined}>
          <span>{label}</span>
          {count !== undefined && <span class="number hint">{formatNumber(count)}</span>}
        </a>
      ))}
    </section>
  );
}

export function Filters({ topic, query }: { topic: string; query: Address["query"] }): JSX.Element {
  // Counted without the filters, so that the other choices stay in sight once one is made.
  const unfiltered = {
    ...parametersOf({ q: query.q, like: query.like, exact: query.exact }),
    limit: 1,
    with: isBrowsing(query) || topic === ALL_TOPICS ? "counts" : "counts,clusters,senses",
  };
  const { data, error, reload } = useReply(
    searchRouteOf(topic),
    { params: { topic }, query: unfiltered },
    { settleMs: PAUSE_MS },
  );
  const { types = [], sites = [], languages = [], clusters = [], ambiguous = [] } = data ?? {};
  const topics = (data as ReplyOf<"GET /api/search"> | undefined)?.topics ?? [];
  const senses = query.sense?.split(",") ?? [];
  const narrow = (changes: Address["query"]): string =>
    linkHere({ q: query.q, page: undefined, cluster: undefined, ...changes });
  return (
    <nav class="filters" aria-label="Narrow the results">
      <Problem error={error} retry={reload} />
      <Group
        title="Topic"
        choices={topics}
        chosen={undefined}
        linkTo={(name) => link(["search", name!], { q: query.q })}
      />
      {ambiguous.map(({ word, senses: offered }) => {
        const chosen = senses.find((key) => offered.some((sense) => sense.key === key));
        return (
          <Group
            key={word}
            title={`Senses of “${word}”`}
            choices={offered.map(({ key, gloss, count }) => ({ name: key, label: capitalised(gloss), count }))}
            chosen={chosen}
            linkTo={(key) =>
              narrow({ sense: [...senses.filter((other) => other !== chosen), key ?? []].flat().join() })
            }
          />
        );
      })}
      <Group
        title="Clusters"
        choices={clusters}
        chosen={query.cluster}
        // Clusters are those of the unfiltered words.
        linkTo={(cluster) => narrow({ cluster, type: undefined, site: undefined, lang: undefined, sense: undefined })}
      />
      <Group
        title="Type"
        choices={types.map((type) => ({ ...type, label: TYPE_LABELS[type.name] }))}
        chosen={query.type}
        linkTo={(type) => narrow({ type })}
      />
      <Group title="Site" choices={sites} chosen={query.site} linkTo={(site) => narrow({ site })} />
      <Group
        title="Language"
        choices={languages.map((language) => ({ ...language, label: LANGUAGE_NAMES.of(language.name) }))}
        chosen={query.lang}
        linkTo={(lang) => narrow({ lang })}
      />
      {isBrowsing(query) && <Syntax />}
    </nav>
  );
}
