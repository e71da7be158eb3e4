import { clip } from "../../alert/alert.ts";
import type { ShownValue } from "../check/state.ts";
import type { Memory } from "../compare/comparison.ts";

/** A baseline's values as they now stand on the page, with texts of at most `length`. */
export function shownValues({ sources, values, problems }: Memory, length = 100_000): Record<string, ShownValue> {
  const shown = (name: string): ShownValue => {
    const value = problems[name] && !problems[name].rule ? undefined : values[name];
    return value ? { text: clip(value.text, length), number: value.number } : { text: null, number: null };
  };
  return Object.fromEntries(Object.keys(sources).flatMap((name) => (name ? [[name, shown(name)]] : [])));
}
