import { json } from "./json.ts";
import { slack } from "./slack.ts";

/** The kinds of webhook, by the name that users give as its `format`. */
export const CHANNELS = { json, slack };

export type Format = keyof typeof CHANNELS;
export const FORMATS = Object.keys(CHANNELS) as [Format, ...Format[]];

/** The format that an address suggests. */
export const formatOf = (url: string): Format =>
  FORMATS.find((format) => CHANNELS[format].host === (URL.parse(url)?.hostname ?? "")) ?? "json";
