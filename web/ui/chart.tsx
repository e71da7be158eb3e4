import "uplot/dist/uPlot.min.css";
import "./chart.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { theme } from "../app/theme.ts";
import { formatFigure, formatMoment, formatNumber, tickLabels } from "./format.ts";

export interface Line {
  label: string;
  /** In rising order of x. A null breaks the line. */
  points: [x: number, y: number | null][];
  dashed?: boolean;
}

interface Props {
  /** What the chart shows, for those who cannot see it. */
  summary: string;
  lines: Line[];
  /** Names the x axis. Without it, x is a time in milliseconds and a value holds until the next. */
  across?: string;
  range?: [number, number];
  format?(value: number): string;
}

const HEIGHT = 240;
const COLOURS = 6;
const FONT = "12px Inter, system-ui, sans-serif";

const DAY_MS = 86_400_000;

/** As the reader's own locale writes them. */
function timeLabels(_: uPlot, ticks: number[], _axis: number, _space: number, step: number): string[] {
  const day = { day: "numeric", month: "short" } as const;
  return ticks.map((at) => {
    const date = new Date(at);
    if (step >= 28 * DAY_MS) return date.toLocaleDateString(undefined, { month: "short", year: "numeric" });
    const isMidnight = date.getHours() + date.getMinutes() === 0;
    if (step >= DAY_MS || isMidnight) return date.toLocaleDateString(undefined, day);
    return date.toLocaleTimeString(undefined, { timeStyle: step < 60_000 ? "medium" : "short" });
  });
}

/** A canvas knows nothing of CSS variables, so the element resolves them. */
function colourOf(element: HTMLElement, variable: string): string {
  element.style.borderColor = `var(${variable})`;
  return getComputedStyle(element).borderColor;
}

function optionsFor(element: HTMLElement, { lines, across, range, format }: Props): uPlot.Options {
  const axis = {
    font: FONT,
    stroke: colourOf(element, "--muted"),
    ticks: { show: false },
    grid: { stroke: colourOf(element, "--line"), width: 1 },
  };
  const formatX = across ? formatNumber : formatMoment;
  const series = lines.map(({ label, dashed }, place): uPlot.Series => {
    const stroke = colourOf(element, dashed ? "--muted" : `--series-${place % COLOURS}`);
    return {
      label,
      stroke,
      width: dashed ? 1 : 2,
      dash: dashed ? [5, 5] : undefined,
      paths: across ? undefined : uPlot.paths.stepped!({ align: 1 }),
      points: { show: lines[place]!.points.length === 1, fill: stroke },
      value(plot, _, index, at) {
        // Away from the chart the legend gives the latest values, and between two points the earlier one.
        const y = plot.data[index]!.slice(0, at === null ? undefined : at + 1) as (number | null | undefined)[];
        const held = y.findLast((value) => value !== undefined);
        return held == null ? "–" : (format ?? formatFigure)(held);
      },
    };
  });
  return {
    width: element.clientWidth,
    height: HEIGHT,
    ms: 1,
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: !across }, y: range ? { range } : {} },
    axes: [
      { ...axis, grid: { show: false }, space: 80, size: 28, values: across ? undefined : timeLabels },
      {
        ...axis,
        values: (_, ticks) => tickLabels(ticks, format),
        size: (_, labels) => 14 + 7.5 * Math.max(2, ...(labels ?? []).map((label) => label.length)),
      },
    ],
    series: [
      {
        label: across ?? "When",
        value: (plot, x) => (x === null && !across ? "latest" : formatX(x ?? plot.data[0].at(-1))),
      },
      ...series,
    ],
  };
}

/** Changes whenever the colours do. */
function useThemeVersion(): number {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    const bump = (): void => setVersion((n) => n + 1);
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", bump);
    const unsubscribe = theme.subscribe(bump);
    return () => {
      dark.removeEventListener("change", bump);
      unsubscribe();
    };
  }, []);
  return version;
}

export function Chart(props: Props): JSX.Element {
  const holder = useRef<HTMLElement>(null);
  const themeVersion = useThemeVersion();
  useEffect(() => {
    const element = holder.current!;
    const tables = props.lines.map(
      ({ points }): uPlot.AlignedData => [points.map(([x]) => x), points.map(([, y]) => y)],
    );
    const plot = new uPlot(optionsFor(element, props), uPlot.join(tables), element);
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify(props.lines), themeVersion]);
  return <figure ref={holder} class="chart" aria-label={props.summary} />;
}
