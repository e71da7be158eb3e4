import { discord } from "./discord.ts";
import { json } from "./json.ts";
import { ntfy } from "./ntfy.ts";
import { slack } from "./slack.ts";
import { teams } from "./teams.ts";
import { telegram } from "./telegram.ts";

/** The kinds of webhook, by the name that users give as its `format`. */
export const CHANNELS = { json, slack, discord, teams, telegram, ntfy };

export type Format = keyof typeof CHANNELS;
export const FORMATS = Object.keys(CHANNELS) as [Format, ...Format[]];

/** The format that an address suggests. */
export const formatOf = (url: string): Format =>
  FORMATS.find((format) => CHANNELS[format].hosts?.test(URL.parse(url)?.hostname ?? "")) ?? "json";
