import type { Client } from "../../shared/api/node-client.ts";
import { htmlDocument } from "../../shared/page/formats/html.ts";
import { readProductPage } from "../../shared/price/read/product-page.ts";
import { serveSite } from "../support/site.ts";
import { collect } from "../support/vortal.ts";

export const PRODUCT = "HP iPAQ Pocket PC";

export const read = (html: string, url = "https://shop.example.org/p") => readProductPage(htmlDocument(html, url));

export const jsonLd = (data: unknown) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

export const productPage = (body: string, { name = PRODUCT, head = "", lang = "en" } = {}) =>
  `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>${name} | The Shop</title>${head}</head>
  <body><header><a href="/">The Shop</a> Free shipping over $50</header><main><h1>${name}</h1>${body}</main>
  <footer>Gift cards from $10</footer></body></html>`;

export const BUY = "<button>Add to cart</button>";

/** A shop with no markup at all. */
export const plainShop = (price: string, name = PRODUCT, stock = BUY) =>
  productPage(`<p class="price">${price}</p>${stock}`, { name });

export async function checkPrices(api: Client, name: string, body = {}) {
  const [checked] = await collect(
    api.results(await api.call("POST /api/prices/{name}/check", { params: { name }, body })),
  );
  return checked;
}

/** Example 2 of Sim and Kwok's paper: four shops in four formats, among pages that only look like them. */
export async function servePocketPcWeb() {
  const offer = { "@type": "Offer", price: "299.00", priceCurrency: "USD", availability: "https://schema.org/InStock" };
  const pages = {
    "/json-ld": productPage(BUY, { head: jsonLd({ "@type": "Product", name: PRODUCT, offers: offer }) }),
    "/microdata": productPage(
      `<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="priceCurrency" content="USD">
       $<span itemprop="price">279.50</span></div>${BUY}`,
      { name: "HP iPAQ h1940 Pocket PC" },
    ),
    "/open-graph": productPage("<p>Sold out</p>", {
      name: "iPAQ PocketPC by HP",
      head: '<meta property="product:price:amount" content="199"><meta property="product:price:currency" content="USD">',
    }),
    "/plain": plainShop("$319<sup>99</sup>"),
    "/review": productPage("<p>At $249 it is a bargain.</p>", { name: `${PRODUCT} review` }),
    "/case": plainShop("$19.99", `Leather case for ${PRODUCT}`),
    "/successor": plainShop("$229.00", `${PRODUCT} 2`),
    "/rival": plainShop("$149.00", "HP Jornada Pocket PC"),
    "/forum": productPage("<p>Mine will not start. I paid $120 for it.</p>"),
  };
  const site = await serveSite(pages);
  const results = Object.keys(pages).map((path) => ({ url: site.url + path, title: PRODUCT, snippet: "" }));
  const dropPrice = () => {
    site.pages["/plain"] = plainShop("<del>$319.99</del> $239<sup>00</sup>");
  };
  const rowsOf = ({ offers }) => offers.map(({ url, amount }) => `${amount} ${url.slice(site.url.length)}`);
  return { ...site, results, dropPrice, rowsOf };
}

export const LOGIN = "ann:stays-secret";

/** A page that is served only with `LOGIN`. */
export const behindLogin = (page: () => string) => (request, response) => {
  if (request.headers.authorization !== `Basic ${btoa(LOGIN)}`) return void response.writeHead(401).end();
  response.writeHead(200, { "content-type": "text/html" }).end(page());
};
