// Other programs' files are edited by hand and differ between versions, so a value of the wrong type counts as absent.

import { type Fields, isFields, isObject } from "../watch/read/json.ts";

export { type Fields, isFields };

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const textOf = (value: unknown): string => (/^(string|number|boolean)$/.test(typeof value) ? String(value) : "");

/** The entries of a list that are not blank. A lone value is a list of one. */
export const textsOf = (value: unknown): string[] =>
  [value]
    .flat()
    .map((entry) => textOf(entry).trim())
    .filter(Boolean);

export const textFieldsOf = (value: unknown): Record<string, string> =>
  Object.fromEntries(Object.entries(fieldsOf(value)).map(([name, text]) => [name, textOf(text)]));

export const isSet = (value: unknown): boolean => (isObject(value) ? Object.keys(value).length > 0 : Boolean(value));
