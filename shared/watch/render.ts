import type { Render } from "../fetch/render-setting.ts";
import type { WatchDefinition } from "./definition.ts";

export const renderOf = ({ render, browser, steps }: Pick<WatchDefinition, "render" | "browser" | "steps">): Render =>
  steps ? "always" : (render ?? (browser ? "always" : "auto"));
