/** The letters of scripts that put spaces between words. */
const LETTER = "[a-zà-ɏα-ωа-ї]";

/** Any of these phrases, as whole words. A phrase is a regular expression. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<!${LETTER})(?:${phrases.join("|")})(?!${LETTER})`, "iu");

export const BUY = anyOf(
  "add (item )?to (my |your )?(shopping )?(cart|bag|basket|trolley|tote)|buy( it)? now|pre-?order|order now|^buy$",
  "in den (warenkorb|einkaufswagen)|(jetzt )?kaufen|ajouter au panier|acheter|a[ñn]adir a(l| la) (carrito|cesta|bolsa)",
  "agregar al carr(it)?o|comprar|aggiungi al carrello|acquista|adicionar ao (carrinho|cesto)|in (mijn )?winkel(wagen|mand)\\p{L}*",
  "bestel(len)?|do koszyka|kup teraz|do košík[ua]|koupit|kosárba|adaug[aă] [iî]n co[sș]|sepete ekle|в корзину|купить|купити",
  "lägg i (varu|kund)\\p{L}+|köp|kjøp|legg i handle\\p{L}+|læg i kurv\\p{L}*|lisää ostoskoriin|カートに入れる|加入购物车|장바구니|구매하기",
);

export const SOLD_OUT = anyOf(
  "sold[ -]?out|out[ -]of[ -]stock|(currently|temporarily) (unavailable|not available)|no longer available|not in stock|^unavailable$",
  "ausverkauft|nicht (mehr )?(verfügbar|lieferbar|vorrätig|auf lager)|vergriffen|épuisée?|rupture de stock|en rupture|indisponible",
  "agotad[oa]|sin (stock|existencias)|no disponible|fuera de stock|esaurit[oa]|non disponibile|esgotad[oa]|indisponível|fora de estoque",
  "uitverkocht|niet (meer )?(op voorraad|leverbaar)|niedostępn[ya]|brak (w magazynie|towaru|na stanie)|wyprzedan[ey]|vyprodáno|vypredané",
  "není skladem|elfogyott|nincs (raktáron|készleten)|stoc epuizat|indisponibil|tükendi|stokta yok|нет в наличии|немає в наявності|распродано",
  "slutsåld|slut i lager|ej i lager|utsolgt|udsolgt|ikke på lager|loppuunmyyty|εξαντλήθηκε|изчерпан|hết hàng|stok habis",
  "売り切れ|在庫切れ|在庫なし|完売|缺货|售罄|已售完|품절|אזל מהמלאי|غير متوفر",
);

export const IN_STOCK = anyOf(
  "in stock|auf lager|sofort (lieferbar|verfügbar)|en stock|disponibile|em estoque|op voorraad|skladem|raktáron|[iî]n stoc",
  "в наличии|в наявності|i lager|på lager|在庫あり",
);

/** Before a price that is no longer asked. */
export const FORMER = anyOf(
  "was|were|list( price)?|reg(ular(ly)?)?( price)?|orig(inal(ly)?)?( price)?|m?s?rr?p|m\\.r\\.p|retail( price| value)?|compare( at| to)?",
  "previous(ly)?( price)?|old price|before|value|elsewhere|typical|uvp|statt|vorher|bisher|ehem|prix (conseillé|public|initial|barré)|au lieu de|avant",
  "antes|pvpr|precio (normal|anterior|habitual|de lista)|listino|anziché|adviesprijs|van|prp|старая цена|běžná cena|původní cena|ord(\\.|inarie) pris|før|原價|原价|定価|정가",
);

export const CURRENT = anyOf(
  "now|sale( price)?|(our|your|special|offer|deal|current|online) price|you pay|only|jetzt|nur|maintenant|ahora|oferta|por|nu|voor",
);

export const PRICE = anyOf(
  "price|preis|prix|precio|prezzo|preço|prijs|pris|cena|pre[tț]|ár|hinta|fiyat|цена|ціна|価格|价格|판매가",
);

/** Before an amount that is not the product's price. */
export const ASIDE_BEFORE = anyOf(
  "sav(e|ings?)|discount|rebate|coupon|voucher|gift card|credit|cashback|earn|spend|over|above|under|up to|orders?( of)?|extra|additional",
  "(?<!free )(shipping|delivery|postage)|handling|s&h|fee|deposit|tax|warranty|protection|plan|subtotal|total|(payments?|instal+ments?) of|as low as|\\d+ ?x( de)?",
  "(other|more) sellers?|used|pre-?owned|refurbished|open[ -]box|trade-in|members?( price)?|rent|subscri\\p{L}+|excl?(\\.|uding)? (vat|tax|gst)",
  "spar(en|st)|ersparnis|versand\\p{L}*|lieferung|gebraucht|économi\\p{L}+|livraison|dont|occasion|dès|ahorr\\p{L}+|envío|cuotas?( de)?",
  "risparmi\\p{L}*|spedizione|economi[sz]\\p{L}+|frete|bespaar|verzend\\p{L}*|bezorg\\p{L}*|dostawa|oszczędzasz|rat[ay]|doprava|ušetříte|доставка|экономия|скидка",
  "netto|br?ez (dph|ddv|pdv|vat)|ohne mwst|sin iva|senza iva|hors taxes?|f[aă]r[aă] tva|без (ндс|ддс|пдв)|ex(kl)?\\.? (tax|vat|moms|mva|btw)",
);

/** At the start of what follows an amount that is not the product's price. */
export const ASIDE_AFTER =
  /^[\s*(]*((\/|per |a |an |pro |par |al |por |je )\s?(\d+ ?)?(mo|mth|month|week|wk|yr|year|monat|mois|mes|maand|kg|g|l|ml|oz|fl|lb|liter|litre|count|ct|100)(?!\p{L})|(off|savings?|discount|rebate|coupon|credit|back|monthly|or more|and (up|over|under)|& (up|under|above)|mtl|shipping(?! (is|incl))|delivery|postage|rabatt|gespart|de (réduction|remise|descuento)|ex(cl?)?\.? ?(vat|tax|gst|btw)|excluding|ht|netto|bez dph|zzgl\.? (mwst|ust)|used)(?!\p{L}))/iu;

// What authors call elements, as `namesOf` gives it.
export const NAMED_PRICE =
  /price|preis|prix|precio|prezzo|preco|prijs|\bpris|\bcena|\bpret\b|fiyat|\bcost\b|amount|money/;
export const NAMED_FORMER =
  /\b(old|was|rrp|msrp|mrp|uvp|before|previous|prev|former|compare|orig|original|retail|crossed|cross|barre|antes|line through)\b|strike|slash|(old|was|list|compare)price|price(old|was)|\blist price|price list\b/;
export const NAMED_REGULAR = /\b(regular|reg|standard|normal|full|base)\b/;
export const NAMED_CURRENT =
  /\b(sale|sales|special|now|current|final|new|our|actual|selling|reduced|discounted|promo|offer|main|primary)\b|(sale|our|final|now)price/;
export const NAMED_ASIDE =
  /\b(sav(e|ings?)|shipping|delivery|instal+ments?|financ\w+|monthly|afterpay|klarna|affirm|warranty|protection|coupon|per unit|ppu|excl|excluding|ex vat|tier|points|rewards?|used|diff)\b|yousave/;
export const NAMED_ELSEWHERE =
  /relat|recomm|\brecs?\b|similar|carousel|slick|swiper|\bowl\b|upsell|up sell|cross ?sell|recent|\balso\b|accessor|bundle|together|sponsor|suggest|mini ?(cart|bag|basket)|footer|\bnav(igation|bar)?\b|\bmenu\b|modal|popup|\btile\b|\breviews\b|banner|addon|add on/;
export const NAMED_BUY = /add ?(to|2) ?(cart|bag|basket)|buy ?(now|button|btn)|btn (cart|buy)|\batc\b/;
