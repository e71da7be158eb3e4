import { expect, test } from "vitest";
import { BUY, jsonLd, PRODUCT, productPage, read } from "./shops.ts";

const CARD = `<div class="c"><a href="/axim"><img src="a.png"><h3>Dell Axim X5</h3></a><span class="price">$199.00</span>${BUY}</div>`;

test.each([
  `<p>No longer available.</p><h2>You may also like</h2>${CARD}`,
  `<p>No longer available. You may also like</p>${CARD}`,
  `<p>Sorry, this product is no longer available, but don't worry: we have many more like it in our range.</p>${CARD}`,
  `<p>This model has been discontinued. Try this instead:</p><b>Dell Axim X5</b> <span class="price">$199.00</span>${BUY}`,
  `<p>This item is no longer sold. It was replaced by <a href="/axim">Dell Axim X5</a> at <b class="price">$199</b></p>`,
  `<button disabled>Sold out</button><section><h2>Customers also bought</h2>${CARD}</section>`,
  `<p>Out of stock</p><h2>Staff picks</h2>${CARD}`,
  `<p>Currently unavailable.</p><h2>You might also like</h2><div><h3>Dell Axim</h3><b class="price">$199</b>${BUY}</div>`,
  `<p>Sold out</p><div class="related-products"><h3>Dell Axim</h3><b class="price">$199</b>${BUY}</div>`,
  `<p>Ausverkauft</p><h2>Unsere Empfehlung</h2><div><a href="/axim">Dell Axim</a> <b class="price">199 €</b>${BUY}</div>`,
  `<p>Dieser Artikel ist leider nicht mehr erhältlich.</p><h2>Das könnte Ihnen auch gefallen</h2>${CARD}`,
  `<p>Ce produit n'est plus disponible</p><div><h3>Vous aimerez aussi</h3><ul><li>${CARD}</ul></div>`,
  `<p>Este producto ya no está disponible</p><p>También te puede interesar</p>${CARD}`,
  `<p>Prodotto non più disponibile</p><h2>Potrebbe interessarti</h2>${CARD}`,
  `<p>Dit product is niet meer leverbaar</p><h2>Kijk ook eens naar</h2>${CARD}`,
  `<p>この商品は販売終了しました</p><h2>関連商品</h2>${CARD}`,
  `<p>No longer available</p><h2>Similar items</h2><div itemscope itemtype="https://schema.org/Product">
   <a href="/2" itemprop="name">${PRODUCT} 2</a> $<b itemprop="price">199.00</b><link itemprop="availability" href="InStock">${BUY}</div>`,
  `<p>No longer available</p><h2>You may also like</h2>${CARD}${jsonLd({ "@type": "Product", name: "Dell Axim X5", offers: { price: 199 } })}`,
])("a product that is gone does not take its stand-in's price: %s", (body) => {
  expect(read(productPage(body))).toMatchObject({ name: PRODUCT, amount: null, availability: "OutOfStock" });
});

test("nor does a product whose own price is left to a script", () => {
  const html = productPage(`<div id="price"></div><section><h2>Related products</h2>${CARD}</section>`);
  expect(read(html)).toMatchObject({ amount: null, availability: null });
});

test("a card with its own picture, name and address is known in any language", () => {
  const html = productPage(`<p>Tuote on poistunut valikoimasta</p><h2>Saatat pitää myös</h2>${CARD}`, { lang: "fi" });
  expect(read(html)).toMatchObject({ amount: null, availability: null });
});

test.each([
  [`<p>Sold out</p><div><a href="/hp">By HP</a><p class="price">$249.00</p></div>`, "OutOfStock"],
  [`<p class="price">$249.00</p><p>No longer available</p><h2>You may also like</h2>${CARD}`, "OutOfStock"],
  [`<p>Sold out</p><div><p class="price">$249.00</p>plus <a href="/delivery">delivery</a></div>${CARD}`, "OutOfStock"],
  [`<h2>You may also like</h2>${CARD}<p class="price">$249.00</p>${BUY}`, "InStock"],
  [
    `<a href="/handhelds">See similar items</a><div><p class="price">$249.00</p>${BUY}<img src="a.png"></div>`,
    "InStock",
  ],
  [`<p hidden>No longer available</p><p class="price">$249.00</p>${BUY}<h2>Related products</h2>${CARD}`, "InStock"],
  [`<p>The red one is no longer available.</p><p class="price">$249.00</p>${BUY}`, "InStock"],
])("its own price is still read: %s", (body, availability) => {
  expect(read(productPage(body))).toMatchObject({ amount: "249.00", availability });
});
