import type * as z from "zod";
import { fitsSecret } from "../fetch/login.ts";
import { nameFromText, nameFromUrl } from "../monitor/names.ts";
import { type PriceWatch, priceWatchSchema } from "../price/definition.ts";
import { clip } from "../text/clip.ts";
import { urlSchema } from "../text/schema.ts";
import { faultsOf } from "../watch/check/plan.ts";
import { type WatchDefinition, watchSchema } from "../watch/definition.ts";
import { secretsOf } from "../watch/secrets.ts";
import type { Draft } from "./draft.ts";
import { type Fields, isFields, isSet } from "./loose.ts";

interface Named {
  /** Not yet made unique. */
  name: string;
  notes: string[];
}

interface Usable extends Named {
  url: string;
  paused: boolean;
  destinations: string[];
}

/** A draft that Vortal would take. */
export type Candidate =
  | (Usable & { kind: "watch"; definition: WatchDefinition })
  | (Usable & { kind: "price"; definition: PriceWatch })
  | (Named & { kind: "skipped" });

type Fault = { path: PropertyKey[]; message: string };

/** The settings that hold no secret, and so may be quoted. */
const QUOTED = /^(css|xpath|json|ignore|filters|ignoreLines|rules|encoding|timezone)$/;
/** Vortal's client sets these itself. */
const OWN_HEADERS = /^(host|connection|content-length|accept-encoding|keep-alive|transfer-encoding|upgrade|expect)$/i;

/** Takes out the entry at fault, or else the whole setting, and says so. */
function leaveOut(settings: Fields, { path: [key, entry], message }: Fault): string {
  const name = String(key);
  const setting = settings[name];
  let lost = setting;
  if (Array.isArray(setting) && typeof entry === "number" && entry < setting.length) {
    lost = setting[entry];
    settings[name] = setting.filter((_, at) => at !== entry);
  } else if (isFields(setting) && typeof entry === "string" && entry in setting) delete setting[entry];
  else delete settings[name];
  const shown = typeof lost === "string" ? lost : JSON.stringify(lost);
  return `Left out of ${name}: ${QUOTED.test(name) ? clip(shown, 200) : "an entry"} (${clip(message, 200)}).`;
}

/** The settings without those that Vortal would refuse. Undefined if leaving one out does not help. */
async function fitted<Definition>(
  schema: z.ZodType<Definition>,
  given: Fields,
  notes: string[],
  check: (definition: Definition) => Promise<Fault[]> | Fault[],
): Promise<Definition | undefined> {
  const settings = Object.fromEntries(Object.entries(given).filter(([, setting]) => isSet(setting)));
  for (;;) {
    const { data, error } = schema.safeParse(settings);
    const [fault] = error?.issues ?? (await check(data!));
    if (!fault) return data;
    const isOptional = String(fault.path[0]) in settings && !/^(name|urls?)$/.test(String(fault.path[0]));
    notes.push(
      isOptional
        ? leaveOut(settings, fault)
        : `It cannot be used: ${[...fault.path.slice(0, 1), fault.message].join(" ")}.`,
    );
    if (!isOptional) return undefined;
  }
}

async function watchFaults(definition: WatchDefinition): Promise<Fault[]> {
  if (fitsSecret({ [new URL(definition.url).origin]: secretsOf(definition) })) return faultsOf(definition);
  return [{ path: [], message: "its headers, cookies and body take more than 4 KB" }];
}

export async function candidateOf(draft: Draft, place: number): Promise<Candidate> {
  const { title = "", notes } = draft;
  const url = draft.kind === "skipped" ? undefined : urlSchema.safeParse(draft.url).data;
  // A title may be the address itself, with its password or key.
  const name = (!/:\/\//.test(title) && nameFromText(title)) || (url ? nameFromUrl(url) : `entry-${place + 1}`);
  if (draft.kind === "skipped") return { kind: "skipped", name, notes };
  if (!url) return { kind: "skipped", name, notes: ["Its address is not an http or https address."] };
  const common = { name, url, notes, paused: draft.paused ?? false, destinations: draft.destinations ?? [] };
  if (draft.kind === "price") {
    const definition = await fitted(priceWatchSchema, { ...draft.settings, name }, notes, () => []);
    return definition ? { ...common, kind: "price", definition } : { kind: "skipped", name, notes };
  }
  const headers = Object.entries(draft.settings.headers ?? {}).filter(([header]) => !OWN_HEADERS.test(header));
  const settings = { ...draft.settings, name, url, headers: Object.fromEntries(headers) };
  const definition = await fitted(watchSchema, settings, notes, watchFaults);
  return definition ? { ...common, kind: "watch", definition } : { kind: "skipped", name, notes };
}
