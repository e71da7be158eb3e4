import { fold } from "../text/words.ts";

/** "19.3.", "F.20.1." or "Chapter 4.", before a heading. */
const NUMBERING = /^((\p{L}+ )?(\d+|[A-Z]|[IVX]+)(\.\d+)*\.|\d+(\.\d+)+) /u;
/** What follows a name: its parameters, type or value. */
const TAIL = /(?<=.)[([<=].*/s;
const SEPARATOR = /[,:]\s|\s[—–|-]\s/;
const LONGEST = 64;

export interface Name {
  spelling: string;
  /** False for the end of a longer name, as "split" is of "str.split". */
  isWhole: boolean;
}

/** The name that a query or a heading spells, such as "os.open" for "os.open(path, flags)". */
export const nameIn = (text: string): string => text.replace(TAIL, "").trim().replace(/\s+/g, " ");

const endingsOf = (name: string): string[] =>
  Array.from(name.matchAll(/(?<=\w)(\.|::)(?=[\p{L}_])/gu), ({ 0: dot, index }) => name.slice(index + dot.length));

/** What a heading or a definition entry may be looked up by. */
export function namesOf(heading: string, isEntry = false, anchor = ""): Name[] {
  const names = new Map<string, Name>();
  const add = (spelling: string, isWhole: boolean): void => {
    if (spelling && spelling.length <= LONGEST && !names.has(fold(spelling)))
      names.set(fold(spelling), { spelling, isWhole });
  };
  for (const part of nameIn(heading.replace(NUMBERING, "")).split(SEPARATOR)) {
    const words = part.trim().split(/[ *&]+/);
    if (words.length > 1) add(part.trim(), true);
    if (words.length > 1 && !isEntry) continue;
    // In a declaration the name comes after its type or kind. If it is written short, its anchor often has it in full.
    const last = words.at(-1)!;
    const full = anchor.endsWith(`.${last}`) ? anchor : last;
    add(full, words.length <= 2);
    for (const ending of endingsOf(full)) add(ending, false);
  }
  return [...names.values()];
}

/** Those of a title. A tool's manual calls each command's page by both, as in "git-rebase". */
export function namesOfTitle(title: string): Name[] {
  const names = namesOf(title);
  const command = /^[a-z\d]+-([a-z][\w-]+)$/.exec(names[0]?.spelling ?? "")?.[1];
  return command ? [...names, { spelling: command, isWhole: true }] : names;
}
