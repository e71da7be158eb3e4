import type { JSX } from "preact";

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  search: `${circle(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  layers: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  gauge: "M4.5 19a9 9 0 1 1 15 0M12 14l4-5",
  eye: `M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12z${circle(12, 12, 2.5)}`,
  tag: "M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5h.01",
  bell: "M4.5 17h15L18 14v-4a6 6 0 0 0-12 0v4zM10 20.5h4",
  sliders: `M4 8h9M18 8h2M4 16h2M11 16h9${circle(15.5, 8, 2.5)}${circle(8.5, 16, 2.5)}`,
  plus: "M12 5v14M5 12h14",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  grip: "M6 9h12M6 15h12",
  back: "M14.5 6l-6 6 6 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
