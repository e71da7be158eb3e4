export interface Page {
  type: string;
  text: string;
}
export interface Case {
  name: string;
  page: Page;
  /** In the peer's own terms. */
  settings: Record<string, unknown>;
  /** Each as the old text and the new. They are made in turn, one a round. */
  edits: [string | RegExp, string][];
  /** Answers only a request that fits. */
  admits?(request: { method: string; headers: Record<string, string>; body: string }): boolean;
}

export const SHOP = {
  type: "text/html",
  text: `<!doctype html>
<html lang="en"><head><title>Harbour Supplies</title></head>
<body>
<nav><a href="/">Home</a> <a href="/help">Help</a></nav>
<div class="advert">Try our rope</div>
<main id="content">
<h1>Brass bell</h1>
<p class="price">Price: $120.00</p>
<p class="stock">Sold out</p>
<p class="visits">Visitors today: 17</p>
<p>Manual version 2.4.1 <a id="manual" href="/files/manual-a.pdf">Download</a></p>
<ul id="news">
<li>Pier closed</li>
<li>Crane arrives</li>
<li>Tug repainted</li>
</ul>
<table>
<tr><th>Route</th><th>Rate</th></tr>
<tr><td>Gulf</td><td>61</td></tr>
<tr><td>Baltic</td><td>48</td></tr>
</table>
</main>
<footer>Served by node alpha</footer>
</body></html>`,
};

export const API = {
  type: "application/json",
  text: JSON.stringify(
    {
      served: "alpha",
      ships: [
        { name: "Ada", berth: 4, docked: true },
        { name: "Bea", berth: 9, docked: false },
      ],
      tide: { height: 2.5 },
    },
    null,
    2,
  ),
};

export const FEED = {
  type: "application/rss+xml",
  text: `<?xml version="1.0"?>
<rss version="2.0"><channel><title>Port news</title><description>Daily</description>
<item><title>Pier closed</title><guid>a</guid><description>For repairs</description></item>
<item><title>Crane arrives</title><guid>b</guid><description>From Rostock</description></item>
</channel></rss>`,
};

export const SITEMAP = {
  type: "application/xml",
  text: `<?xml version="1.0"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>/piers</loc><priority>0.5</priority></url>
</urlset>`,
};

export const NOTICE = { type: "text/plain", text: "# Issued by alpha\nPier: closed\nLock: open\nBridge: open\n" };

export const PRODUCT = {
  type: "text/html",
  text: `<!doctype html><html lang="en"><head><title>Brass bell</title><script type="application/ld+json">
{"@context":"https://schema.org","@type":"Product","name":"Brass bell","sku":"alpha",
"offers":{"@type":"Offer","price":"120.00","priceCurrency":"USD","availability":"https://schema.org/InStock"}}
</script></head><body><h1>Brass bell</h1><p class="price">$120.00</p><p>A bell for ships, cast in brass.</p></body></html>`,
};

export const EDITS = {
  price: [/120\.00/g, "95.00"],
  advert: ["our rope", "our paint"],
  visits: ["today: 17", "today: 18"],
  footer: ["alpha", "beta"],
  stock: ["Sold out", "In stock"],
  version: ["2.4.1", "2.5.0"],
  link: ["manual-a", "manual-b"],
  added: ["<li>Pier", "<li>Buoy moved</li>\n<li>Pier"],
  removed: ["<li>Tug repainted</li>\n", ""],
  restored: ["</ul>", "<li>Tug repainted</li>\n</ul>"],
  reordered: ["<li>Pier closed</li>\n<li>Crane arrives</li>", "<li>Crane arrives</li>\n<li>Pier closed</li>"],
  gulf: [">61<", ">64<"],
  baltic: [">48<", ">45<"],
  markup: ['<p class="stock">', '<p class="stock" lang="en">'],
  berthOfAda: ['"berth": 4', '"berth": 5'],
  berthOfBea: ['"berth": 9', '"berth": 8'],
  tide: ["2.5", "3.1"],
  post: ["<item>", "<item><title>Buoy moved</title><guid>c</guid></item>\n<item>"],
  postText: ["For repairs", "For painting"],
} satisfies Record<string, Case["edits"][number]>;
