import type { Element } from "../element.ts";
import { layOut } from "../layout.ts";
import { namesOf, type OwnContent } from "./own-text.ts";

/** A line or two of explanation, in characters. */
const MAX_INTRODUCTION = 300;
/** A name, a password and a code. A longer form signs people up or takes an order. */
const MAX_LOGIN_FIELDS = 3;

const typeOf = (element: Element): string => element.attribute("type")?.toLowerCase() ?? "text";
const within = ({ elements, index, endIndex }: Element): Element[] => elements.slice(index, endIndex);

export const isPasswordField = (element: Element): boolean =>
  element.name === "input" && typeOf(element) === "password";

const isTypedInto = (element: Element): boolean =>
  element.name === "textarea" ||
  (element.name === "input" && !/^(hidden|submit|button|image|checkbox|radio)$/.test(typeOf(element)));

function formAround(field: Element): Element {
  let form: Element | undefined = field;
  while (form && form.name !== "form") form = form.parent;
  return form ?? field;
}

const isCaptcha = (element: Element): boolean =>
  /captcha|cf-turnstile/i.test(`${namesOf(element)} ${element.attribute("src")} ${element.attribute("name")}`);

/** Whether a form asks for a captcha and nothing else. One that also asks for a message is a contact form. */
export const hasCaptchaForm = ({ elements }: OwnContent): boolean =>
  elements.some(
    (form) => form.name === "form" && within(form).some(isCaptcha) && within(form).filter(isTypedInto).every(isCaptcha),
  );

export function loginFormOf({ elements }: OwnContent): Element | undefined {
  const [password, another] = elements.filter(isPasswordField);
  const form = password && !another ? formAround(password) : undefined;
  return form && within(form).filter(isTypedInto).length <= MAX_LOGIN_FIELDS ? form : undefined;
}

function buttonOf(form: Element): string {
  const button = within(form).findLast(
    (it) => it.name === "button" || (it.name === "input" && typeOf(it) === "submit"),
  );
  return button ? layOut(button).text || (button.attribute("value") ?? "") : "";
}

/**
 * Whether the page is there for the form, in any language: it has nothing else to say, or its main heading is in the
 * form or repeats the form's button. After a redirect, it is enough that all else only leads up to the form.
 */
export function isAllAbout(form: Element, own: OwnContent, headlines: string[], redirected: boolean): boolean {
  const rest = layOut(form.elements[0]!, { omit: new Set([...own.frame, form]) });
  if (rest.text.length > MAX_INTRODUCTION) return false;
  const button = buttonOf(form).toLowerCase();
  const repeatsButton = (line: string): boolean =>
    line.toLowerCase().includes(button) || button.includes(line.toLowerCase());
  if (button.length > 1 && headlines.some((line) => line.length > 1 && repeatsButton(line))) return true;
  if (within(form).some(({ name }) => name === "h1")) return true;
  const leadsUp = rest.startOf(form) >= rest.text.length && !/\d/.test(rest.text);
  return leadsUp && (redirected || rest.blocks.every(({ element }) => element.tag.kind === "heading"));
}
