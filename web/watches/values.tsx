import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { Chart, type Line } from "../ui/chart.tsx";
import { DownloadButton } from "../ui/download-button.tsx";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import type { Watch } from "./api.ts";
import { valueLabel } from "./draft.ts";

/** Each value as it is now, with a chart for those that are numbers. */
export function Values({ watch: { name, values, checkedAt } }: { watch: Watch }): JSX.Element | null {
  const params = { watch: name };
  const { data, error } = useLoad([name, checkedAt], (signal) =>
    api("GET /api/watches/{watch}/series", { params, signal }),
  );
  if (Object.keys(values).length === 0) return null;
  const pointsOf = (value: string): Line["points"] => {
    const points = (data?.points ?? []).map(({ at, values }): Line["points"][number] => {
      const number = values[data!.names.indexOf(value)]?.number;
      return [at, number == null ? null : Number(number)];
    });
    const last = points.at(-1);
    return last && checkedAt && checkedAt > last[0] ? [...points, [checkedAt, last[1]]] : points;
  };
  const csv = (
    <DownloadButton
      label="CSV"
      fileName={`${name}.csv`}
      operation="GET /api/watches/{watch}/series.csv"
      call={{ params }}
    />
  );
  return (
    <Section title="Values" actions={csv}>
      <Problem error={error} />
      <div class="columns wide">
        {Object.entries(values).map(([value, { text }]) => {
          const [label, points] = [valueLabel(value), pointsOf(value)];
          return (
            <div key={value}>
              <h3 class="hint">{label}</h3>
              <p class="reading">{text ?? "Not found"}</p>
              {points.filter(([, number]) => number !== null).length > 1 && (
                <Chart summary={`${label} over time`} lines={[{ label, points }]} />
              )}
            </div>
          );
        })}
      </div>
    </Section>
  );
}
