import type { Render } from "../fetch/render-setting.ts";
import type { WatchDefinition } from "./definition.ts";

export const renderOf = ({ render, browser }: Pick<WatchDefinition, "render" | "browser">): Render =>
  render ?? (browser ? "always" : "auto");
