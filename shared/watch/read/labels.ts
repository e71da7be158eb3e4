const FOOTNOTES = /\[[^\]]{1,8}\]|[⁰¹²³⁴-⁹]/g;

/** A label without what varies between two spellings of it: case, accents, punctuation, footnote marks and "&". */
export function labelKey(label: string): string {
  const words = label
    .replace(FOOTNOTES, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase()
    .replaceAll("&", " and ")
    .match(/[\p{L}\p{M}\p{N}]+[+#]*|[%\p{Sc}]/gu);
  return words?.join(" ") ?? label.trim();
}

const FILLER = new Set(["the", "of", "and", "in", "to", "at", "for"]);

const wordsOf = (key: string): string[] =>
  key
    .split(" ")
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));

/** How far a label on the page is from the wanted one. */
export const DISTANCE = { same: 0, bracketed: 1, longer: 2, shorter: 3, related: 4, unrelated: 5 };

/** Measures labels against a wanted one, in any of its spellings. */
export function labelMatcher(spellings: string[]): (label: string) => number {
  const wanted = spellings.map(labelKey).map((key) => ({ key, words: wordsOf(key) }));
  return (label) => {
    const key = labelKey(label);
    const words = wordsOf(key);
    const parts = label.includes("(") ? [label.replace(/\([^()]*\)/g, " "), ...(label.match(/\([^()]*\)/g) ?? [])] : [];
    const distances = wanted.map((one) => {
      if (key === one.key) return DISTANCE.same;
      if (parts.some((part) => labelKey(part) === one.key)) return DISTANCE.bracketed;
      const shared = one.words.filter((word) => words.includes(word)).length;
      if (shared === 0) return DISTANCE.unrelated;
      if (shared === one.words.length) return DISTANCE.longer;
      return shared > 1 && shared === words.length ? DISTANCE.shorter : DISTANCE.related;
    });
    return Math.min(...distances);
  };
}
