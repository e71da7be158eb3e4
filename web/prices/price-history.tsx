import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { Chart, type Line } from "../ui/chart.tsx";
import { DownloadButton } from "../ui/download-button.tsx";
import { Await } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { formatMoney, type PriceWatch, shopLabel } from "./money.ts";

const HISTORY = "GET /api/prices/{name}/history";

export function PriceHistory({ watch: { name, offers, target, checkedAt } }: { watch: PriceWatch }): JSX.Element {
  const params = { name };
  const loaded = useLoad([name, checkedAt], (signal) => api(HISTORY, { params, signal }));
  function linesIn(currency: string | null): Line[] {
    const lines = offers.flatMap((offer): Line[] => {
      const kept = loaded.data?.series.find(({ url }) => url === offer.url)?.points ?? [];
      if (offer.currency !== currency || kept.length === 0) return [];
      const points = kept.map(({ at, ...point }): Line["points"][number] => [
        at,
        point.amount && point.currency === currency ? Number(point.amount) : null,
      ]);
      // A price holds until the last time that it was seen.
      const [lastAt, last] = points.at(-1)!;
      if (offer.seenAt && offer.seenAt > lastAt) points.push([offer.seenAt, last]);
      return [{ label: shopLabel(offer, offers), points }];
    });
    const times = [...new Set(lines.flatMap(({ points }) => points.map(([at]) => at)))].sort((a, b) => a - b);
    if (!lines.some(({ points }) => points.length > 1)) return [];
    if (target?.currency !== currency) return lines;
    return [...lines, { label: "Target", dashed: true, points: times.map((at) => [at, Number(target.amount)]) }];
  }
  // A chart for each currency, since bare numbers in different ones cannot be compared.
  const charts = [...new Set(offers.map(({ currency }) => currency))]
    .map((currency) => ({ currency, lines: linesIn(currency) }))
    .filter(({ lines }) => lines.length > 0);
  const csv = (
    <DownloadButton
      label="CSV"
      fileName={`${name}.csv`}
      operation={HISTORY}
      call={{ params, query: { format: "csv" } }}
    />
  );
  return (
    <Section title="History" actions={csv}>
      <Await loaded={loaded}>
        {() =>
          charts.length === 0 ? (
            <p class="hint">The chart starts with the second check.</p>
          ) : (
            charts.map(({ currency, lines }) => (
              <Chart
                key={currency}
                summary="Each shop’s price over time"
                lines={lines}
                format={(amount) => formatMoney(amount, currency)}
              />
            ))
          )
        }
      </Await>
    </Section>
  );
}
