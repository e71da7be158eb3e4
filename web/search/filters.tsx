import type { JSX } from "preact";
import { useLoad } from "../api/use-load.ts";
import { type Address, link, linkHere } from "../app/address.ts";
import { capitalised, formatNumber } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { isBrowsing, TYPE_LABELS } from "./asking.ts";
import { countFacets, NO_FILTERS, otherSenses } from "./facets.ts";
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

interface Props {
  topic: string;
  /** Changes whenever the counts may have. */
  edition: string;
  query: Address["query"];
}

export function Filters({ topic, edition, query }: Props): JSX.Element {
  const { page, sort, cluster, ...counted } = query;
  const { data, error, reload } = useLoad([topic, edition, counted], (signal) => countFacets(topic, counted, signal), {
    settleMs: PAUSE_MS,
  });
  const { topics = [], types = [], sites = [], languages = [], clusters = [], ambiguous = [] } = data ?? {};
  const senses = query.sense?.split(",") ?? [];
  const narrow = (changes: Address["query"]): string =>
    linkHere({ q: query.q, page: undefined, cluster: undefined, ...changes });
  return (
    <nav class="filters" aria-label="Narrow the results">
      <Problem error={error} retry={reload} />
      <Group title="Topic" choices={topics} chosen={undefined} linkTo={(name) => link(["search", name!], counted)} />
      {ambiguous.map(({ word, senses: offered }) => {
        const chosen = senses.find((key) => offered.some((sense) => sense.key === key));
        return (
          <Group
            key={word}
            title={`Senses of “${word}”`}
            choices={offered.map(({ key, gloss, count }) => ({ name: key, label: capitalised(gloss), count }))}
            chosen={chosen}
            linkTo={(key) => narrow({ sense: [...otherSenses(query, offered), key ?? []].flat().join() })}
          />
        );
      })}
      <Group
        title="Clusters"
        choices={clusters}
        chosen={query.cluster}
        linkTo={(cluster) => narrow({ cluster, ...NO_FILTERS })}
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
