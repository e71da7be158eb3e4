/** Codes that stand for the same written language. */
const USUAL_CODES: Record<string, string> = { nb: "no", nn: "no", iw: "he", in: "id" };

/** "de" for "de-AT" or "de_DE.UTF-8". Undefined for what names no language. */
export function languageCode(tag = ""): string | undefined {
  const code = /^[a-z]{2,3}(?![a-z])/.exec(tag.trim().toLowerCase())?.[0];
  if (!code || /^(und|mul|zxx)$/.test(code)) return undefined;
  return USUAL_CODES[code] ?? (code.length > 2 ? new Intl.Locale(code).language : code);
}

/** The languages of an Accept-Language header or a list of locales, the most wanted first. */
export function languagesIn(list = ""): string[] {
  return list
    .split(/[,:]/, 20)
    .map((item) => ({ code: languageCode(item), weight: Number(/;\s*q=([\d.]+)/i.exec(item)?.[1] ?? 1) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ code }) => code ?? []);
}
