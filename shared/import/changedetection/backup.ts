import picomatch from "picomatch";
import { type Draft, type Drafts, MUTED, NOISE_NOTE } from "../draft.ts";
import { type Fields, fieldsOf, isFields, textOf, textsOf } from "../loose.ts";
import { readingOf } from "./reading.ts";
import { isTemplate, proxyOf, requestOf } from "./request.ts";
import { priceSettingsOf } from "./restock.ts";
import { rulesOf } from "./rules.ts";
import { scheduleOf } from "./schedule.ts";
import type { Source } from "./source.ts";

/** A tag may also take every watch whose address fits its pattern. */
function fitsAddress({ url_match_pattern }: Fields, url: string): boolean {
  const pattern = textOf(url_match_pattern).trim().toLowerCase();
  if (!/[*?[]/.test(pattern)) return pattern !== "" && url.toLowerCase().includes(pattern);
  return picomatch.isMatch(url, pattern, { bash: true, dot: true, nocase: true });
}

function sourceOf(backup: Fields, uuid: string, watch: Fields): Source {
  const settings = fieldsOf(backup.settings);
  const application = fieldsOf(settings.application);
  const own = textsOf(watch.tags);
  const tags = Object.entries({ ...fieldsOf(application.tags), ...fieldsOf(backup.tags) })
    .filter(([id, tag]) => own.includes(id) || fitsAddress(fieldsOf(tag), textOf(watch.url)))
    .map(([, tag]) => fieldsOf(tag));
  return {
    watch,
    tags,
    application,
    requests: fieldsOf(settings.requests),
    headers: fieldsOf(settings.headers),
    headersFile: textOf(fieldsOf(backup.headers)[uuid]),
    restock: fieldsOf(fieldsOf(backup.restock)[uuid]).restock_diff,
    notes: [],
  };
}

/** The watch's own, or else those of its first tag that has any, or else the global ones. */
const destinationsOf = ({ watch, tags, application }: Source): string[] =>
  [watch, ...tags.filter((tag) => !tag.notification_muted), application]
    .map(({ notification_urls }) => textsOf(notification_urls).filter((line) => !line.startsWith("#")))
    .find(({ length }) => length > 0) ?? [];

function draftOf(source: Source): Draft {
  const { watch, tags, application, notes } = source;
  const title = textOf(watch.title) || textOf(watch.page_title);
  const url = textOf(watch.url)
    .trim()
    .replace(/^source:/, "");
  if (isTemplate(url) || isTemplate(textOf(watch.body))) {
    return { kind: "skipped", title, notes: ["Its address or body is a template, which Vortal does not run."] };
  }
  if (!/^(GET|POST|)$/i.test(textOf(watch.method))) {
    return { kind: "skipped", title, notes: ["It asks by a method other than GET and POST."] };
  }
  if (watch.notification_title || watch.notification_body) notes.push("Its message's template is not used.");
  const { proxy, isLost } = proxyOf(source);
  const isMuted = Boolean(watch.notification_muted || application.all_muted);
  const paused = Boolean(watch.paused || application.all_paused || isLost);
  const common = { title, url, notes, destinations: destinationsOf(source) };
  const schedule = scheduleOf(source);
  if (watch.processor === "restock_diff") {
    if (isMuted) notes.push("It was muted, so it is paused.");
    return {
      ...common,
      kind: "price",
      paused: paused || isMuted,
      settings: { ...schedule, proxy, ...priceSettingsOf(source) },
    };
  }
  if (watch.processor && watch.processor !== "text_json_diff") notes.push("Its text is compared, and not its picture.");
  if (isMuted) notes.push("It was muted, so its one rule never alerts. Remove the rule to be told.");
  const settings = {
    ...{ ...schedule, proxy, ...requestOf(source), ...readingOf(source) },
    rules: isMuted ? MUTED : rulesOf(source),
    tags: [...tags.map((tag) => textOf(tag.title)), ...(tags.length > 0 ? [] : textOf(watch.tag).split(","))],
  };
  return { ...common, kind: "watch", paused, settings };
}

/** changedetection.io's url-watches.json, or a backup that `condense` has put in that shape. */
export function readChangedetection(backup: Fields): Drafts {
  const drafts = Object.entries(fieldsOf(backup.watching))
    // A backup's order differs from one to the next, and names are given in order.
    .sort(
      ([a, first], [b, second]) =>
        Number(fieldsOf(first).date_created) - Number(fieldsOf(second).date_created) || a.localeCompare(b),
    )
    .map(([uuid, watch]): Draft => {
      if (isFields(watch)) return draftOf(sourceOf(backup, uuid, watch));
      return { kind: "skipped", title: uuid, notes: ["Its watch.json is damaged."] };
    });
  return {
    drafts,
    notes: ["Snapshots are not imported: each watch's history starts with its first check.", NOISE_NOTE],
  };
}
