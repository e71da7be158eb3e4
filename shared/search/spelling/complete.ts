import type { Snapshot } from "../../index/snapshot.ts";
import { NAME } from "../../index/vocabulary.ts";
import { STOP_WORDS } from "../../text/stop-words.ts";
import { fold } from "../../text/words.ts";
import { parseQuery, plainQuery } from "../query/parse.ts";
import { withPrefixes } from "../query/prefixes.ts";
import { best } from "../ranking/best.ts";
import { planOf } from "../ranking/plan.ts";
import { findSpellings, isOnSomePage, languagesOf } from "./vocabulary.ts";

const COMPLETIONS = 8;
/** The endings of a phrase are read from so many of the best pages that have it. */
const PAGES_READ = 12;
const MOST_PHRASE_WORDS = 8;

/** A word, a name or a command's option, perhaps unfinished. */
const WORD = /^(?:--)?[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_.'’-]|::)*$/u;

/** The words at the end of a query that no operator parts. */
function lastWordsOf(text: string): string[] {
  const words: string[] = [];
  for (const token of text.split(" ").reverse()) {
    const word = token.replace(/^(?!--)[-+]?((in)?title:)?["“„«]?/i, "");
    if (!WORD.test(word) || /^(OR|AND|NOT)$/.test(token)) break;
    if (word === token || words.length === 0 || /["“„«]/.test(token)) words.unshift(word);
    if (word !== token) break;
  }
  return words;
}

async function namesStarting(indexes: Snapshot[], start: string): Promise<string[]> {
  const folded = fold(start);
  const spellings = await findSpellings(indexes, (spelling) => spelling.startsWith(folded));
  const usable = spellings.slice(0, 2 * COMPLETIONS).map(async ({ text }) => {
    const [word] = plainQuery(text, languagesOf(indexes)).words ?? [];
    return word && word.clause.need !== "minor" && (await isOnSomePage(indexes, word.clause)) ? text : [];
  });
  return (await Promise.all(usable)).flat();
}

/** The ways in which pages finish the last of the words after the others, the commonest first. */
async function endingsInPages(indexes: Snapshot[], words: string[]): Promise<string[]> {
  const escaped = words.map((word) => word.replaceAll(".", "\\."));
  const last = escaped.pop()!;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${[...escaped, `(?=${last})(-*${NAME})`].join(" ")}`, "giu");
  const phrase = `"${words.join(" ").replace(/[^\p{L}\p{N}\p{M}]+$/u, "")}*"`;
  const pages = indexes.map(async (index) => {
    const plan = await planOf(index, await withPrefixes(index, parseQuery(phrase, index.languages)));
    return Promise.all(best(plan, PAGES_READ).map(({ document }) => index.stored(document)));
  });
  const endings = new Map<string, { text: string; count: number }>();
  for (const { title, text } of (await Promise.all(pages)).flat(2)) {
    for (const [, found] of `${title}\n${text}`.matchAll(pattern)) {
      const key = found!.toLowerCase();
      // A capital inside a name belongs to it. Others come from headings and the starts of sentences.
      const spelled = /\p{Ll}.*\p{Lu}/u.test(found!) || /\p{Lu}/u.test(last) ? found! : key;
      const known = endings.get(key);
      if (known) known.count++;
      else if (key.length >= words.at(-1)!.length && !STOP_WORDS.has(key))
        endings.set(key, { text: spelled, count: 1 });
    }
  }
  return [...endings.values()].sort((a, b) => b.count - a.count || (a.text < b.text ? -1 : 1)).map(({ text }) => text);
}

/** Ways to finish a query, as a word, a name or a phrase that some page has. */
export async function completionsOf(indexes: Snapshot[], text: string): Promise<string[]> {
  const words = lastWordsOf(text.replace(/\s+/g, " "));
  const last = words.at(-1);
  if (last === undefined || words.length > MOST_PHRASE_WORDS || !/[\p{L}\p{N}]/u.test(last)) return [];
  let endings = words.length === 1 && !last.startsWith("--") ? await namesStarting(indexes, last) : [];
  // The vocabulary has "os.path.join", but neither "path.join" nor an option's dashes.
  if (endings.length === 0 && /[-_.: ]/.test(words.join(" "))) endings = await endingsInPages(indexes, words);
  return endings.slice(0, COMPLETIONS).map((ending) => text.slice(0, -last.length) + ending);
}
