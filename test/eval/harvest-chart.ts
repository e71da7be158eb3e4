export interface Curve {
  label: string;
  /** The harvest at even steps of the budget, up to all of it. */
  points: number[];
}

const COLOURS = ["#0b6e4f", "#2f7fd1", "#b3541e", "#8a8a8a"];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 430, 30, 250];

const x = (share: number) => (LEFT + share * (RIGHT - LEFT)).toFixed(1);
const y = (harvest: number) => (BOTTOM - harvest * (BOTTOM - TOP)).toFixed(1);

export function harvestChart(curves: Curve[]): string {
  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
    `<path d="M${LEFT} ${y(tick)}H${RIGHT}" stroke="#e2e2e2"/>`,
    `<text x="${LEFT - 8}" y="${y(tick)}" dy="4" text-anchor="end">${tick.toFixed(2)}</text>`,
    `<text x="${x(tick)}" y="${BOTTOM + 18}" text-anchor="middle">${tick * 100}%</text>`,
  ]);
  const lines = curves.flatMap(({ label, points }, at) => {
    const path = points.map((harvest, step) => `${x((step + 1) / points.length)},${y(harvest)}`).join(" ");
    return [
      `<polyline points="${path}" fill="none" stroke="${COLOURS[at]}" stroke-width="2"/>`,
      `<text x="${RIGHT + 8}" y="${y(points.at(-1)!)}" dy="${at % 2 ? 12 : -2}" fill="${COLOURS[at]}">${label}</text>`,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 296" width="600" font-family="sans-serif" font-size="12">`,
    "<title>Harvest by the share of the page budget spent</title>",
    `<rect width="600" height="296" fill="#fff"/>`,
    `<text x="${LEFT}" y="18">On-topic share of the pages fetched so far</text>`,
    `<text x="${x(0.5)}" y="288" text-anchor="middle">Page budget spent</text>`,
    ...grid,
    ...lines,
    "</svg>\n",
  ].join("\n");
}
