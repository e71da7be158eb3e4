/** The letters of scripts that put spaces between words. */
const LETTER = "[a-zà-ɏα-ωа-ї]";

/** Any of these phrases, as whole words. A phrase is a regular expression. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(`(?<!${LETTER})(?:${phrases.join("|")})(?!${LETTER})`, "iu");

const startingWith = (...phrases: string[]): RegExp =>
  new RegExp(`^[\\s*(（]*(?:${phrases.join("|")})(?!${LETTER})`, "iu");

export const BUY = anyOf(
  "add (item )?to (my |your )?(shopping )?(cart|bag|basket|trolley|tote)|buy( it)? now|order now|^buy$",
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

const WITHDRAWN = [
  "no longer (available|sold|stocked|for sale|carried|offered)|(product|item|model) (is|has been) discontinued|^discontinued$|no longer (sell|stock|carry)|listing has ended",
  "nicht mehr (verfügbar|lieferbar|erhältlich|im sortiment)|plus (disponible|commercialisée?|en vente|vendue?)",
  "ya no (está|se encuentra) disponible|descatalogad[oa]|non (è )?più disponibile|não está mais disponível|descontinuado",
  "niet (meer|langer) (leverbaar|verkrijgbaar|beschikbaar)|nie jest już dostępn[ya]|prodej (skončil|ukončen)|(har )?utgått|udgået",
  "снят[аоы]? с (производства|продажи)|больше не (прода[её]тся|доступен)|販売(を)?終了|已下架|판매 ?종료",
];

/** The product will not come back. */
export const GONE = anyOf(...WITHDRAWN);

const PRE_ORDERING =
  "pre[ ‐‑-]?orders?|vorbestell\\p{L}+|pré-?command\\p{L}+|pre-?ordin\\p{L}+|prenota( ora)?|pr[ée]-?(venta|venda|pedido|compra)|przedsprzeda\\p{L}+|předobjedn\\p{L}+|förboka|för(hands)?beställ\\p{L}*|forhåndsbestil\\p{L}*|forudbestil\\p{L}*|ennakkotila\\p{L}+|előrendel\\p{L}+|ön sipariş|предзаказ\\p{L}*|予約(する|注文|受付中?|商品)|预[售订购]|預[售訂購]|예약 ?(구매|판매|주문)";
export const PRE_ORDER = anyOf(PRE_ORDERING);
/** Not "Pre-order bonus" or "How pre-orders work". */
export const PRE_ORDER_NOTICE = anyOf(
  `(?<=^|: ?|(?:available (?:for|to|on)|is a|disponible en|disponibile in|jetzt) )(${PRE_ORDERING})(?= now| today| item| only| ?($|[-–—:.,!(|]))`,
);
export const BACK_ORDER = anyOf("on back[ -]?order|^back[ -]?order(ed| now)?$|lieferrückstand");

/** The heading of products that are offered beside the page's own, or in its place. */
export const SUGGESTIONS = anyOf(
  "you (may|might|could|will)( also)? (like|love|enjoy|consider|be interested)|(customers|people|others) (who .{0,30})?also (bought|viewed|liked?)",
  "^(\\p{L}+ )?((related|similar|recommended|alternative|other) (products?|items?|models?)|alternatives|recently viewed( items| products)?(?=:|$))|recommended for you|^more like this|we (recommend|suggest)(?=:|$| instead| th)",
  "(try|consider|how about|check out) (this|these)|(replaced|superseded) by",
  "könnten? (ihnen|dir|sie|dich) auch|(ähnliche|alternative|verwandte) (produkte|artikel)|kunden kauften auch|nachfolge\\p{L}+",
  "vous (aimerez|pourriez) (peut-être |aussi|également|aimer)\\p{L}*|(produits|articles) (similaires|associés|apparentés)",
  "te (puede|podría|pueden) (interesar|gustar)|pro(duct|dut)os (relacionados|similares|semelhantes)|(pode|poderá) gostar",
  "potrebber?o? (anche )?(piacer|interessar)\\p{L}*|prodotti (correlati|simili)|(gerelateerde|vergelijkbare) (producten|artikelen)|anderen bekeken ook",
  "podobn[eé] (produkty|zboží)|może ci się spodobać|(liknande|lignende|relaterade) produkter|benzer ürünler|похожие товары|вам (также )?может понравиться",
  "関連商品|おすすめ商品|こちらもおすすめ|猜你喜欢|相关商品|추천 ?상품",
);

const WITHOUT = "(?:no|without(?: a)?|ohne|sans|senza|sin|sem|zonder|bez|utan|uten|uden|без) ";
const SUBSCRIBING = [
  "subscri(be|ption|bers?)(?! (to|for) (our|the|news|e-?mail|updates))|auto[ -]?(ship|deliver|replenish|restock|refill|reorder)\\p{L}*|(repeat|recurring) (deliver|order|purchase)\\p{L}*|deliver(ed|y)? every",
  "(spar-?)?abo(preis)?|abonn\\p{L}+|abbona\\p{L}+|(acquisto|consegna) (periodic[oa]|ricorrente)|iscriviti e risparmia|suscr[ií]\\p{L}+|compra (recurrente|periódica|recorrente|programada)",
  "assin(e|atura|antes?)|prévoyez et économisez|subskryp\\p{L}+|prenumer\\p{L}+|předplatné|подписк\\p{L}+|定期(おトク便|便|購入|购)|정기 ?(배송|구독)",
].join("|");

export const SUBSCRIPTION = anyOf(`(?<!${WITHOUT})(?:${SUBSCRIBING})`);

export const ONE_TIME = anyOf(
  `${WITHOUT}(?:${SUBSCRIBING})`,
  "one[ ‐‑-]?(time|off)(?!( \\S+)? (fee|charge|cost))|(buy|deliver) once|single (purchase|delivery|order)|einmal(kauf|ige?r?|lieferung)|einzelkauf|achat (unique|ponctuel)",
  "acquisto (singolo|unico|una tantum)|compra (única|puntual|avulsa)|eenmalige?|jednorazow\\p{L}+|jednorázov\\p{L}+|engångsköp|engangsk\\p{L}+|разовая покупка|通常(の注文|購入)|単品購入|1회 구매",
);

export const MEMBERS = anyOf(
  "(?<!non[- ])members?'?s?( price)?|(club ?card|club|loyalty|prime|vip) price|(mitglieder|club)preis|prix (membre|adhérent|club)|precio (para )?(socios?|club)",
  "prezzo (soci|club)|ledenprijs|medlemspris|klubová cena|会員価格|会员价|회원가",
);

export const SOLD_OUT = anyOf(
  ...WITHDRAWN,
  `(${NOT})( currently| yet| mehr| meer| più)? (${STOCKED})|(?<=^|: ?)0 (${STOCKED})|back in stock (soon|on)`,
  "sold[ -]?out|out[ -]of[ -]stock|(currently|temporarily) (unavailable|not available)|(?<=^|: )unavailable$",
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
  "(other|more) sellers?|used|pre-?owned|refurbished|open[ -]box|trade-in|rent|(any|buy) \\d+ for|gift ?wrap\\p{L}*",
  "spar(en|st)|ersparnis|versand\\p{L}*|lieferung|gebraucht|économi\\p{L}+|livraison|dont|occasion|ahorr\\p{L}+|envío|cuotas?( de)?",
  "risparmi\\p{L}*|spedizione|economi[sz]\\p{L}+|frete|bespaar|verzend\\p{L}*|bezorg\\p{L}*|dostawa|oszczędzasz|rat[ay]|doprava|ušetříte|доставка|экономия|скидка",
  "fra[kg]t|kargo|szállítás|送料|运费|運費|배송비|grundpreis|1 ?(kg|l) ?=|prix au (kilo|kg|litre)",
  // Shops in the EU must show the lowest price of the last 30 days beside a reduced one.
  "(last|past|letzten|últimos|ultimi|laatste|afgelopen|senaste|seneste|siste|ostatnich|z|posledních|ultimele) 30(?= )",
  "30 derniers|niedrigster preis|najniższa cena",
);

/** In the title of a box that sells something beside the product, or the product with something else. */
export const EXTRA = anyOf(
  "bundles?|add[ -]?ons?|dlc|downloadable content|upgrade|(bought|buy( them)?|better) together|buy (both|all \\w+)|optional (extras?|accessories)|^accessories|complete (the|your) (set|look|kit)",
  "^add (a|an|the|on)|zubehör|zusammen gekauft|im set|achetés ensemble|^accessoires|comprados juntos|^accesorios|^accessori",
);

/** In place of an amount. */
export const FREE_PRICE = /^(free( to play)?|gratis|gratuit[oa]?|kostenlos( spielen)?|бесплатно|無料|免费)$/iu;

/** Before an amount that was converted from the price. */
export const ROUGHLY =
  /(≈|~|\b(approx(\.|imately)?|about|around|ca\.|circa|etwa|ungefähr|environ|aprox(\.|imadamente)?))[\s:]*$/iu;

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
export const NAMED_SUBSCRIPTION = /subscri|\bsns\b|recurring|autoship|selling plan/;
export const NAMED_ONE_TIME = /one ?time|\botp\b/;
export const NAMED_MEMBERS = /(?<!non )\b(members?|club|loyalty) price|price (members?|club|loyalty)\b/;
export const NAMED_UNTAXED = /\b(excl|excluding|ex vat)\b/;
export const NAMED_ELSEWHERE =
  /relat|recomm|\brecs?\b|similar|carousel|slick|swiper|\bowl\b|upsell|up sell|cross ?sell|recent|\balso\b|accessor|bundle|together|sponsor|suggest|mini ?(cart|bag|basket)|footer|\bnav(igation|bar)?\b|\bmenu\b|modal|popup|\btile\b|\breviews\b|banner|addon|add on/;
export const NAMED_EXTRA = /\b(dlc|add ?ons?|bundle|bought together|upsell|up sell|cross ?sell)\b/;
export const NAMED_BUY = /add ?(to|2) ?(cart|bag|basket)|buy ?(now|button|btn)|btn (cart|buy)|\batc\b/;
