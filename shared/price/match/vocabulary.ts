/* The closed classes of words in products' names. All other words are compared without knowing what they mean. */

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** What makers put after a model's name to make another model of it. */
export const VARIANTS = words(
  "pro max plus ultra super mini lite air slim se fe xl xs xt xtx ti oled evo neo fold ii iii iv mk mkii mark",
);

/** On either side of a name, these make another line of the product, for another diet or a younger buyer. */
export const LINES = words("diet decaf decaffeinated junior jr kids toddler");

/** After a model's code, as in a television's name, these only describe it. */
export const SCREENS = words("oled");

export const COLOURS = words(
  "black white silver grey gray red blue green yellow pink purple orange brown gold cyan magenta",
);

/** What follows one of these is what the product is for. */
export const FOR = words("for fits compatible fur pour para per voor dla");

/** What follows one of these comes with the product. */
export const WITH = words("with w incl includes including mit avec con");

export const FILLERS = words("the a an and of in by new");

/** Nouns for what covers, holds or mends a product. */
export const FITTINGS = words(
  "case cover sleeve pouch holster skin protector strap mount holder earpad cushion refill replacement spare hulle tasche coque etui housse funda custodia hoesje",
);

/** Nouns for what is as often a product in its own right as a part of another. */
export const PARTS = words("charger adapter cable cord battery dock stand filter remote band bag lid blade");

export const USED = words(
  "used refurbished remanufactured renewed preowned gebraucht reconditionne reacondicionado ricondizionato",
);

export const ARTICLES = words("review reviewed vs versus unboxing testbericht recension recensione");
