import { sketchOf } from "../links/sketch.ts";
import type { CrawlSession } from "./session.ts";

/** About a tenth of a second of the model's time, which is the longest that a page waits behind them. */
const ANCHORS_AT_ONCE = 64;

/** Starts to embed the anchors that the link model most wants. Undefined if it wants none. */
export function embedAnchors({ model, lane, pending }: CrawlSession): Promise<void> | undefined {
  const texts = (model && lane.model?.textsToEmbed(ANCHORS_AT_ONCE)) ?? [];
  if (!model || texts.length === 0) return undefined;
  return model.embed(texts).then((vectors) => {
    const sketches = texts.map((text, at): [string, string] => [text, sketchOf(vectors[at]!)]);
    pending.record({ kind: "embedded", model: model.id, sketches });
  });
}
