/** Runs of letters or digits. Names are compared as written, since stemming would blur model numbers. */
export function tokensOf(name: string): string[] {
  const bare = name.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** From 0 to 1, how much a text is one of these titles, which may add the shop's name and slogan to it. */
export function likeness(text: string, titles: string[]): number {
  const words = new Set(tokensOf(text));
  const fits = titles.map((title) => {
    const wanted = new Set(tokensOf(title));
    const shared = [...words].filter((word) => wanted.has(word)).length;
    return shared && (shared / words.size) ** 0.7 * (shared / wanted.size) ** 0.3;
  });
  return Math.max(0, ...fits);
}
