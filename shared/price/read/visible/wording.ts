/** The letters of scripts that put spaces between words. */
const LETTER = "[a-zà-ɏα-ωа-ї]";

/** Any of these phrases, as whole words. A phrase is a regular expression. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<!${LETTER})(?:${phrases.join("|")})(?!${LETTER})`, "iu");

const startingWith = (...phrases: string[]): RegExp =>
  new RegExp(`^[\\s*(（]*(?:${phrases.join("|")})(?!${LETTER})`, "iu");

export const BUY = anyOf(
  "add (item )?to (my |your )?(shopping )?(cart|bag|basket|trolley|tote)|buy( it)? now|pre-?order|order now|^buy$",
  "in den (warenkorb|einkaufswagen)|(jetzt )?kaufen|ajouter au panier|acheter|a[ñn]adir a(l| la) (carrito|cesta|bolsa)",
  "agregar al carr(it)?o|comprar|aggiungi al carrello|acquista|adicionar ao (carrinho|cesto)|in (mijn )?winkel(wagen|mand)\\p{L}*",
  "bestel(len)?|do koszyka|kup teraz|do košík[ua]|koupit|kosárba|adaug[aă] [iî]n co[sș]|sepete ekle|в корзину|купить|купити",
  "lägg i (varu|kund)\\p{L}+|köp|kjøp|legg i handle\\p{L}+|læg i kurv\\p{L}*|lisää ostoskoriin|カートに入れる|加入购物车|장바구니|구매하기",
  "加入購物車|thêm vào giỏ|προσθήκη στο καλάθι|أضف إلى السلة|הוס(ף|פה) לסל",
);

const STOCKED =
  "in stock|auf lager|sofort (lieferbar|verfügbar)|en stock|disponibile|em estoque|op voorraad|skladem|raktáron|[iî]n stoc|в наличии|в наявності|i lager|på lager|在庫あり";
const NOT = "not|no longer|nicht|pas|plus|non|não|niet|inte|ej|ikke|není|nincs|nu este|не|нет|немає";

export const IN_STOCK = anyOf(STOCKED);

export const SOLD_OUT = anyOf(
  `(${NOT})( currently| yet| mehr| meer| più)? (${STOCKED})|(?<=^|: ?)0 (${STOCKED})|back in stock (soon|on)|(product|item) (is|has been) discontinued`,
  "sold[ -]?out|out[ -]of[ -]stock|(currently|temporarily) (unavailable|not available)|no longer available|(?<=^|: )unavailable$",
  "ausverkauft|nicht (mehr )?(verfügbar|lieferbar|vorrätig)|vergriffen|épuisée?|rupture de stock|en rupture|indisponible",
  "agotad[oa]|sin (stock|existencias)|no disponible|fuera de stock|esaurit[oa]|non disponibile|esgotad[oa]|indisponível|fora de estoque",
  "uitverkocht|niet (meer )?leverbaar|niedostępn[ya]|brak (w magazynie|towaru|na stanie)|wyprzedan[ey]|vyprodáno|vypredané",
  "elfogyott|nincs készleten|stoc epuizat|indisponibil|tükendi|stokta yok|распродано",
  "slutsåld|slut i lager|utsolgt|udsolgt|loppuunmyyty|εξαντλήθηκε|изчерпан|hết hàng|stok habis",
  "売り切れ|在庫切れ|在庫なし|完売|缺货|售罄|已售完|품절|אזל מהמלאי|غير متوفر",
);

/** What a page offers in place of a button to buy with. */
export const WAITING_LIST = anyOf("(notify|e-?mail|alert|tell) me (when|if|once) (\\S+ ){0,3}(available|in stock)");

/** Before a price that is no longer asked. */
export const FORMER = anyOf(
  "was|were|list( price)?|reg(ular(ly)?)?( price)?|orig(inal(ly)?)?( price)?|m?s?rr?p|m\\.r\\.p|retail( price| value)?|compare( at| to)?",
  "previous(ly)?( price)?|old price|before|value|elsewhere|typical|uvp|statt|vorher|bisher|ehem|prix (conseillé|public|initial|barré)|au lieu de|avant",
  "antes|pvpr|precio (normal|anterior|habitual|de lista)|listino|anziché|adviesprijs|van|prp|старая цена|běžná cena|původní cena|ord(\\.|inarie) pris|før|原價|原价|定価|정가",
  "希望小売価格|参考価格|通常価格|市场价|市場價|建議售價|定價|소비자가|giá (gốc|thị trường|niêm yết)|αρχική τιμή",
);

export const CURRENT = anyOf(
  "now|sale( price)?|(our|your|special|offer|deal|current|online) price|you pay|only|just|jetzt|nur|maintenant|ahora|oferta|por|nu|voor",
  "特價|特价|促销价|特別価格|セール価格|할인가",
);

export const PRICE = anyOf(
  "price|preis|prix|precio|prezzo|preço|prijs|pris|cena|pre[tț]|ár|hinta|fiyat|цена|ціна|価格|价格|판매가",
);

/** Before an amount that is not the product's price. */
export const ASIDE_BEFORE = anyOf(
  "sav(e|ings?)|discount|rebate|coupon|voucher|gift card|credit|cashback|earn|spend|over|above|under|up to|orders?( of)?|extra|additional",
  "(?<!free )(shipping|delivery|postage)|handling|s&h|fee|deposit|tax|warranty|protection|plan|subtotal|total|(payments?|instal+ments?) of|pay in \\d|\\d+ ?x( de)?",
  "(other|more) sellers?|used|pre-?owned|refurbished|open[ -]box|trade-in|members?( price)?|rent|subscri\\p{L}+|(any|buy) \\d+ for|gift ?wrap\\p{L}*",
  "spar(en|st)|ersparnis|versand\\p{L}*|lieferung|gebraucht|économi\\p{L}+|livraison|dont|occasion|ahorr\\p{L}+|envío|cuotas?( de)?",
  "risparmi\\p{L}*|spedizione|economi[sz]\\p{L}+|frete|bespaar|verzend\\p{L}*|bezorg\\p{L}*|dostawa|oszczędzasz|rat[ay]|doprava|ušetříte|доставка|экономия|скидка",
  "fra[kg]t|kargo|szállítás|送料|运费|運費|배송비|grundpreis|1 ?(kg|l) ?=|prix au (kilo|kg|litre)",
  // Shops in the EU must show the lowest price of the last 30 days beside a reduced one.
  "(last|past|letzten|últimos|ultimi|laatste|afgelopen|senaste|seneste|siste|ostatnich|z|posledních|ultimele) 30(?= )",
  "30 derniers|niedrigster preis|najniższa cena",
);

export const FREE = anyOf(
  "free|\\p{L}*frei|kostenlos\\p{L}*|gr[aá]tis|gratuit[aeo]?|offerte|fri|darmowa|zdarma|ücretsiz|ingyenes|бесплатн\\p{L}+|無料|免|무료",
);

const TAX = "(vat|tax|gst|btw|mwst|ust|iva|tva|moms|mva|dph|ddv|pdv|kdv|áfa|ндс|ддс|пдв)";
const UNTAXED = `netto|hors taxes?|税抜|税別|(ex([ck]l?|cluding)?\\.?|br?ez|ohne|sin|senza|f[aă]r[aă]|без|zzgl\\.?|plus|\\+) ?${TAX}`;

export const UNTAXED_BEFORE = anyOf(UNTAXED);
export const UNTAXED_AFTER = startingWith(UNTAXED, "ht|excluding");
export const TAXED_AFTER = startingWith("in[ck]l?|including|iva incl\\S*|ttc|brutto|s dph|税込");

/** Around a price that not everyone pays. */
export const CONDITIONAL_BEFORE = anyOf("as low as|dès");
export const CONDITIONAL_AFTER = startingWith("with (\\w+ )?(code|coupon|voucher)|for members|(member|club\\w*) price");

export const PER_UNIT = /^\W*(\/|(each|ea|per|pro|par|je)\b)/i;

/** All that stands between the two ends of a range. */
export const RANGE = /^\s*([-–—~〜]|to|bis|à|a|tot)\s*$/i;

/** At the start of what follows an amount that is not the product's price. */
export const ASIDE_AFTER =
  /^[\s*(]*((\/|per |a |an |pro |par |al |por |je )\s?(\d+ ?)?(mo|mth|month|week|wk|yr|year|monat|mois|mes|maand|mån|мес|kg|g|l|ml|oz|fl|lb|liter|litre|count|ct|100)(?!\p{L})|(off|savings?|discount|rebate|coupon|credit|back|monthly|or more|and (up|over|under)|& (up|under|above)|mtl|shipping(?! (is|incl))|delivery|postage|rabatt|gespart|de (réduction|remise|descuento)|used)(?!\p{L}))/iu;

// What authors call elements, as `namesOf` gives it.
export const NAMED_PRICE =
  /price|preis|prix|precio|prezzo|preco|prijs|\bpris|\bcena|\bpret\b|fiyat|\bcost\b|amount|money/;
export const NAMED_FORMER =
  /\b(old|was|rrp|msrp|mrp|uvp|before|previous|prev|former|compare|orig|original|retail|crossed|cross|barre|antes|line through)\b|strike|slash|(old|was|list|compare)price|price(old|was)|\blist price|price list\b/;
export const NAMED_REGULAR = /\b(regular|reg|standard|normal|full|base)\b/;
export const NAMED_CURRENT =
  /\b(sale|sales|special|now|current|final|new|our|actual|selling|reduced|discounted|promo|offer|main|primary)\b|(sale|our|final|now)price/;
export const NAMED_ASIDE =
  /\b(sav(e|ings?)|shipping|delivery|instal+ments?|financ\w+|monthly|afterpay|klarna|affirm|warranty|protection|coupon|per unit|ppu|omnibus|tier|points|rewards?|used|diff)\b|yousave/;
export const NAMED_UNTAXED = /\b(excl|excluding|ex vat)\b/;
export const NAMED_ELSEWHERE =
  /relat|recomm|\brecs?\b|similar|carousel|slick|swiper|\bowl\b|upsell|up sell|cross ?sell|recent|\balso\b|accessor|bundle|together|sponsor|suggest|mini ?(cart|bag|basket)|footer|\bnav(igation|bar)?\b|\bmenu\b|modal|popup|\btile\b|\breviews\b|banner|addon|add on/;
export const NAMED_BUY = /add ?(to|2) ?(cart|bag|basket)|buy ?(now|button|btn)|btn (cart|buy)|\batc\b/;
