import type { BrowserStep } from "../../fetch/browser-steps.ts";
import { proxySchema } from "../../fetch/proxy.ts";
import type { WatchSettings } from "../draft.ts";
import { type Fields, fieldsOf, textFieldsOf, textOf } from "../loose.ts";
import type { Source } from "./source.ts";

/** Jinja, which changedetection.io runs on addresses, headers, bodies and steps. `{%22` is only encoded JSON. */
export const isTemplate = (text: string): boolean => /\{\{.*\}\}|\{%[-+\s].*%\}/s.test(text);

type StepMaker = (target: string, value: string) => BrowserStep;

const STEPS = new Map<string, StepMaker>([
  ["Goto site", () => ({ action: "goto" })],
  ["Goto URL", (_, value) => ({ action: "goto", value })],
  ["Enter text in field", (target, value) => ({ action: "fill", target, value })],
  ["Click element", (target) => ({ action: "click", target })],
  ["Click element if exists", (target) => ({ action: "click", target, optional: true })],
  ["Click element containing text", (_, words) => ({ action: "click", target: `text=${words}` })],
  [
    "Click element containing text if exists",
    (_, words) => ({ action: "click", target: `text=${words}`, optional: true }),
  ],
  ["Check checkbox", (target) => ({ action: "check", target })],
  ["Uncheck checkbox", (target) => ({ action: "uncheck", target })],
  ["Select by label", (target, value) => ({ action: "select", target, value })],
  ["<select> by option text", (target, value) => ({ action: "select", target, value })],
  ["Press Enter", () => ({ action: "press", value: "Enter" })],
  ["Scroll down", () => ({ action: "press", value: "End" })],
  ["Wait for seconds", (_, seconds) => ({ action: "wait", value: `${Number(seconds) || 1}s` })],
  ["Wait for text", (_, words) => ({ action: "wait", target: `text=${words}` })],
  [
    "Wait for text in element",
    (target, words) => ({ action: "wait", target: `${target}:has-text(${JSON.stringify(words)})` }),
  ],
]);

function stepsOf({ watch, application, notes }: Source): BrowserStep[] {
  const steps = [watch.browser_steps].flat().flatMap((given, at) => {
    const { operation = "", selector = "", optional_value = "" } = textFieldsOf(given);
    if (/^(Choose one)?$/.test(operation) || (operation === "Goto site" && at === 0)) return [];
    const step = isTemplate(selector + optional_value) ? undefined : STEPS.get(operation)?.(selector, optional_value);
    if (!step) notes.push(`Its browser step ${at + 1}, "${operation}", is left out.`);
    return step ?? [];
  });
  if (watch.webdriver_js_execute_code) notes.push("Its JavaScript is not run.");
  const delay = Number(watch.webdriver_delay ?? application.webdriver_delay);
  return delay > 0 ? [...steps, { action: "wait", value: `${Math.min(delay, 20)}s` }] : steps;
}

export function usesBrowser({ watch, application }: Source): boolean {
  const backend = /^(system)?$/.test(textOf(watch.fetch_backend)) ? application.fetch_backend : watch.fetch_backend;
  return !/^(html_requests)?$/.test(textOf(backend));
}

export function headersOf({ watch, headers, headersFile, notes }: Source): Record<string, string> {
  const inFile = [...headersFile.matchAll(/^([\w-]+):(.*)$/gm)].map(([, name, value]) => [name!, value!] as const);
  const all = [...Object.entries(textFieldsOf({ ...fieldsOf(watch.headers), ...headers })), ...inFile];
  for (const [name, value] of all)
    if (isTemplate(value)) notes.push(`Its header ${name} is a template, and is left out.`);
  return Object.fromEntries(all.filter(([, value]) => !isTemplate(value)));
}

/** `isLost` if it went through a proxy that cannot be used. The site must then not see it come without one. */
export function proxyOf({ watch, requests, notes }: Source): { proxy?: string; isLost?: boolean } {
  const known = [requests.extra_proxies]
    .flat()
    .map(fieldsOf)
    .filter((proxy) => proxy.proxy_name && proxy.proxy_url);
  const key = textOf(watch.proxy) || textOf(requests.proxy);
  if (key === "no-proxy" || (!key && known.length === 0)) return {};
  const found: Fields | undefined = key
    ? known.find(({ proxy_name }, at) => key === `ui-${at}${proxy_name}`)
    : known[0];
  const proxy = proxySchema.safeParse(found?.proxy_url).data;
  if (!proxy) notes.push("Its proxy is not in the backup or is not an HTTP proxy, so it is paused.");
  return { proxy, isLost: !proxy };
}

export function requestOf(source: Source): WatchSettings {
  const { watch, notes } = source;
  if (watch.ignore_status_codes) notes.push("An error page counts as a failure, and is not compared.");
  const isPost = /^post$/i.test(textOf(watch.method));
  if (watch.body && !isPost) notes.push("Its body is left out, since it asks by GET.");
  const request: WatchSettings = isPost ? { method: "post", body: textOf(watch.body) || undefined } : {};
  const browser: WatchSettings = usesBrowser(source) && !isPost ? { render: "always", steps: stepsOf(source) } : {};
  return { ...request, ...browser, headers: headersOf(source) };
}
