import { expect, test } from "vitest";
import { reply, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

const shop = (price: number) =>
  `<title>Самовар Тула</title><h1>Самовар Тула</h1><p class=price>${price} руб.</p><button>В корзину</button>`;
const inWindows1251 = (text: string) =>
  Buffer.from([...text].map((letter) => letter.charCodeAt(0) - (letter >= "А" ? 0x350 : 0)));

test("a shop in an encoding that it does not declare is read once the watch names it, and the others as before", async () => {
  const site = await serveSite({
    "/old": reply(200, { "content-type": "text/html" }, inWindows1251(shop(900))),
    "/new": shop(950),
  });
  const { api } = startVortal();
  const params = { name: "samovar" };
  const amountsWith = async (encoding?: string) => {
    const urls = [`${site.url}/old`, `${site.url}/new`];
    await api.call("POST /api/prices", {
      body: { ...params, product: "Самовар Тула", urls, discover: "never", encoding },
    });
    await collect(api.results(await api.call("POST /api/prices/{name}/check", { params, body: {} })));
    const { offers } = await api.call("GET /api/prices/{name}", { params });
    return offers.flatMap(({ amount }) => (amount ? Number(amount) : []));
  };
  expect(await amountsWith()).toEqual([950]);
  expect(await amountsWith("windows-1251")).toEqual([900, 950]);
});
