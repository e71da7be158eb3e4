import { type BrowserStep, namesPassword } from "../fetch/browser-steps.ts";
import { type Login, loginsIn } from "../fetch/login.ts";
import { HIDDEN, hiddenSettings, isHeader, loginOf } from "../fetch/login-settings.ts";
import type { WatchDefinition } from "./definition.ts";

type Secrets = Pick<WatchDefinition, "headers" | "cookie" | "body" | "steps">;

const BODY = "the body";

/** Each is kept under its field's name, so it follows a step that moves, and is never typed into another field. */
function fieldNames(steps: BrowserStep[]): (string | undefined)[] {
  const counts = new Map<string | undefined, number>();
  return steps.map(({ action, target, value }) => {
    if (action !== "fill" || !value) return undefined;
    const count = counts.set(target, (counts.get(target) ?? 0) + 1).get(target)!;
    return `the field ${target}${count > 1 ? ` (${count})` : ""}`;
  });
}

/** The body and the steps, with each secret as `valueFor` gives it. */
function withValues({ body, steps }: Secrets, valueFor: (name: string) => string | undefined): Secrets {
  const names = fieldNames(steps ?? []);
  return {
    body: body && valueFor(BODY),
    steps: steps?.map((step, at) => (names[at] ? { ...step, value: valueFor(names[at]) } : step)),
  };
}

/** All of a definition that is kept as a secret, apart from a proxy's password. */
export function secretsOf(definition: WatchDefinition): Login {
  const { url, body, steps = [] } = definition;
  const fields = fieldNames(steps).flatMap((name, at) => (name ? [[name, steps[at]!.value]] : []));
  return {
    ...loginsIn([url])[new URL(url).origin],
    ...loginOf(definition),
    ...(body && { [BODY]: body }),
    ...Object.fromEntries(fields),
  };
}

/** The settings as they may be stored and shown. */
export const hidden = (definition: Secrets, login: Login): Secrets => ({
  ...hiddenSettings(login),
  ...withValues(definition, () => HIDDEN),
});

export const shown = (definition: Secrets, login: Login): Secrets => ({
  headers: Object.fromEntries(Object.entries(login).filter(([name]) => isHeader(name))),
  ...withValues(definition, (name) => login[name]),
});

/** The settings of a stored watch that have a secret, in words. */
export function secretSettings({ headers = {}, body, steps = [] }: Secrets): string[] {
  return [...Object.keys(headers), ...(body ? ["body"] : []), ...(fieldNames(steps).some(Boolean) ? ["steps"] : [])];
}

/** What decides which page the site gives at the address. Another password is not another page. */
export function questionOf(definition: WatchDefinition, login: Login): string {
  const { body, steps = [] } = shown(definition, login);
  const actions = steps.map((step) => [step.action, step.target, !namesPassword(step) && step.value]);
  return JSON.stringify([body !== undefined || definition.method === "post", body, actions]);
}
