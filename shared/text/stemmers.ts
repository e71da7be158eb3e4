/// <reference path="./natural.d.ts" />
// By module, since the package's index brings three database drivers.
import de from "natural/lib/natural/stemmers/porter_stemmer_de.js";
import es from "natural/lib/natural/stemmers/porter_stemmer_es.js";
import fr from "natural/lib/natural/stemmers/porter_stemmer_fr.js";
import it from "natural/lib/natural/stemmers/porter_stemmer_it.js";
import nl from "natural/lib/natural/stemmers/porter_stemmer_nl.js";
import no from "natural/lib/natural/stemmers/porter_stemmer_no.js";
import pt from "natural/lib/natural/stemmers/porter_stemmer_pt.js";
import ru from "natural/lib/natural/stemmers/porter_stemmer_ru.js";
import sv from "natural/lib/natural/stemmers/porter_stemmer_sv.js";

/**
 * By language, the stem of a folded word. A word typed without its accents must get the same stem, so the endings that
 * a stemmer knows only by their accents are given them back first.
 */
export const STEMMERS: ReadonlyMap<string, (folded: string) => string> = new Map([
  ["de", (word: string) => de.stem(word)],
  ["es", (word) => es.stem(word.replace(/cion$/, "ción").replace(/ia([ns]?)$/, "ía$1"))],
  ["fr", (word) => fr.stem(word.replace(/ee(s?)$/, "ée$1").replace(/iere(s?)$/, "ière$1"))],
  ["it", (word) => it.stem(word)],
  ["nl", (word) => nl.stem(word)],
  ["no", (word) => no.stem(word)],
  ["pt", (word) => pt.stem(word.replace(/c(ao|oes)$/, "ção"))],
  ["ru", (word) => ru.stem(word.replace(/(?<=[аеиоуыя])и$/, "й"))],
  ["sv", (word) => sv.stem(word)],
]);
