import { describe, expect, test } from "vitest";
import { readLogin } from "../../shared/watch/login.ts";
import { getWatch } from "../../shared/watch/store.ts";
import { startVortal } from "../support/vortal.ts";

const url = "http://127.0.0.1:9/page";
const FORMS = {
  topic: {
    save: "POST /api/topics",
    path: "/api/topics/{topic}",
    bodies: [true, false].map((isPublic) => ({ name: "a", public: isPublic })),
  },
  watch: {
    save: "POST /api/watches",
    path: "/api/watches/{watch}",
    bodies: ["1h", "2h"].map((every) => ({ name: "a", url, every })),
  },
  "price watch": {
    save: "POST /api/prices",
    path: "/api/prices/{name}",
    bodies: ["5 USD", "6 USD"].map((below) => ({ name: "a", product: "Anchor", urls: [url], below })),
  },
  "mail set-up": {
    save: "POST /api/alerts/settings",
    path: "/api/alerts/settings",
    bodies: [1, 2].map((n) => ({ recipients: [`r${n}@example.org`], smtpUrl: `smtp://127.0.0.1:${n}` })),
  },
  "search provider": {
    save: "PUT /api/provider",
    path: "/api/provider",
    bodies: [1, 2].map((n) => ({ provider: "brave", url: `http://127.0.0.1:${n}`, key: `key${n}` })),
  },
};
const params = { topic: "a", watch: "a", name: "a" };

describe.each(Object.entries(FORMS))("a %s", (_, { save, path, bodies: [first, second] }) => {
  async function openForm() {
    const { api } = startVortal();
    const read = () => api.call(`GET ${path}`, { params });
    await api.call(save, { body: first });
    return { api, read, query: { revision: (await read()).revision } };
  }

  test("is not replaced by a form that was opened before it last changed", async () => {
    const { api, read, query } = await openForm();
    await api.call(save, { query, body: second });
    const { revision, definition, mail, hasKey } = await read();
    await expect(api.call(save, { query, body: first })).rejects.toThrow("Nothing was saved: someone has changed");
    const after = await read();
    expect([after.revision, after.definition, after.mail, after.hasKey]).toEqual([revision, definition, mail, hasKey]);
  });

  test("takes one of several forms that are saved at the same moment", async () => {
    const { api, query } = await openForm();
    const saves = await Promise.allSettled([1, 2, 3, 4].map(() => api.call(save, { query, body: second })));
    expect(saves.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  });

  test("is replaced by a save that names no revision", async () => {
    const { api, read, query } = await openForm();
    await api.call(save, { body: second });
    expect((await read()).revision).not.toBe(query.revision);
  });

  if (!path.includes("{")) return;

  test("that was removed is not brought back by an older form", async () => {
    const { api, read, query } = await openForm();
    await api.call(`DELETE ${path}`, { params });
    await expect(api.call(save, { query, body: first })).rejects.toThrow("someone has removed");
    await expect(read()).rejects.toThrow("There is no");
  });

  test("is not replaced by a form for a new one of its name", async () => {
    const { api } = await openForm();
    const query = { revision: "new" };
    await expect(api.call(save, { query, body: second })).rejects.toThrow("exists already");
    await api.call(save, { query, body: { ...second, name: "b" } });
  });
});

test("pausing a watch leaves its open form good, and dropping a shop does not", async () => {
  const { api } = startVortal();
  await api.call("POST /api/watches", { body: FORMS.watch.bodies[0] });
  const watch = await api.call("GET /api/watches/{watch}", { params });
  await api.call("POST /api/watches/{watch}/pause", { params });
  await api.call("POST /api/watches", { query: { revision: watch.revision }, body: watch.definition });

  const body = { ...FORMS["price watch"].bodies[0], urls: [url, `${url}2`] };
  const { revision } = await api.call("POST /api/prices", { body });
  await api.call("DELETE /api/prices/{name}/shops", { params, query: { url } });
  await expect(api.call("POST /api/prices", { query: { revision }, body })).rejects.toThrow("Nothing was saved");
});

test("of forms saved at the same moment, a watch keeps the login of the one that was taken", async () => {
  const { api, platform } = startVortal();
  await api.call("POST /api/watches", { body: { name: "a", url } });
  const query = { revision: (await api.call("GET /api/watches/{watch}", { params })).revision };
  const saves = await Promise.allSettled(
    [0, 1, 2, 3].map((n) => api.call("POST /api/watches", { query, body: { name: "a", url, cookie: `n=${n}` } })),
  );
  const taken = saves.findIndex(({ status }) => status === "fulfilled");
  expect(await readLogin(platform, await getWatch(platform, "a"))).toEqual({ cookie: `n=${taken}` });
});
