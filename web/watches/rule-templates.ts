import type { Trial } from "./use-trial.ts";

const ANY_CHANGE = { "Any change": "if (modified()) notify()" };
const ABOUT = { "About a subject": 'if (about("your subject")) notify()' };

/** Rules to start from, by what they do. They are written for the watch's list, or else for its first number. */
export function templatesFor({ names, test }: Trial): Record<string, string> {
  const { values = {}, items } = test.data ?? {};
  const words = { "Words appear": 'if (contains(added(), "in stock")) notify()' };
  if (items) {
    return {
      ...ABOUT,
      ...words,
      "An item is added": 'if (added() != "") notify()',
      "An item is edited": 'if (edited() != "") notify()',
      "An item is removed": 'if (removed() != "") notify()',
    };
  }
  const name = names.find((other) => values[other]?.number != null);
  if (name === undefined) return { ...ANY_CHANGE, ...words, ...ABOUT };
  const [value, level] = [/^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name), values[name]!.number];
  return {
    "Rises above": `if (rises(${value}, ${level})) notify()`,
    "Falls below": `if (falls(${value}, ${level})) notify()`,
    "Moves by 5%": `if (abs(percent(${value})) > 5) notify()`,
    "Crosses a level": `if (crosses(${value}, ${level})) notify()`,
    ...ANY_CHANGE,
  };
}
