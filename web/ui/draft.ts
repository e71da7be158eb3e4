import { useState } from "preact/hooks";

export interface Draft<T> {
  value: T;
  change(changes: Partial<T> | ((current: T) => Partial<T>)): void;
  replace(value: T): void;
  /** The props that tie a field to one of the draft's keys, and to the faults that the API finds under that key. */
  bind<Key extends keyof T>(key: Key): { name: string; value: T[Key]; onChange(value: T[Key]): void };
}

/** What a form holds before it is saved. */
export function useDraft<T extends object>(initial: T | (() => T)): Draft<T> {
  const [value, setValue] = useState(initial);
  const change: Draft<T>["change"] = (changes) =>
    setValue((current) => ({ ...current, ...(typeof changes === "function" ? changes(current) : changes) }));
  return {
    value,
    change,
    replace: setValue,
    bind: (key) => ({
      name: String(key),
      value: value[key],
      onChange: (next) => setValue((current) => ({ ...current, [key]: next })),
    }),
  };
}

/** `list` with `item` in it or out of it. */
export const toggled = <T>(list: T[], item: T, wanted: boolean): T[] =>
  wanted ? [...new Set([...list, item])] : list.filter((other) => other !== item);

export const urlSources = (urls: string[]): { kind: "url"; id: string; url: string }[] =>
  urls.map((url) => ({ kind: "url", id: url, url }));

/** A field that was emptied is a setting that is left out. */
export const withoutBlanks = <T extends object>(settings: T): T =>
  Object.fromEntries(
    Object.entries(settings).filter(([, setting]) => typeof setting !== "string" || setting.trim() !== ""),
  ) as T;
