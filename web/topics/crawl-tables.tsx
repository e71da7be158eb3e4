import type { JSX } from "preact";
import { Meter, OutLink } from "../ui/data.tsx";
import { formatNumber, formatPercent } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import type { Topic } from "./draft.ts";

export function Sites({ sites }: Pick<Topic["crawl"], "sites">): JSX.Element {
  return (
    <Section title="Sites" lead="The most relevant first.">
      <table>
        <thead>
          <tr>
            <th>Site</th>
            <th class="number">Pages</th>
            <th colSpan={2}>Average relevance</th>
          </tr>
        </thead>
        <tbody>
          {sites.map(({ site, pages, relevance }) => (
            <tr key={site}>
              <td>{site}</td>
              <td class="number">{formatNumber(pages)}</td>
              <td>
                <Meter share={relevance} />
              </td>
              <td class="number">{formatPercent(relevance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function NextLinks({ links }: { links: Topic["crawl"]["next"] }): JSX.Element {
  return (
    <Section title="Waiting" lead="The links that will be fetched next.">
      <ol class="stack tight">
        {links.map(({ url }) => (
          <li key={url}>
            <OutLink url={url} class="one-line" />
          </li>
        ))}
      </ol>
    </Section>
  );
}
