import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { reply, serveSite } from "../../support/site.ts";

export const PASSWORD = "c0rrect h&rse";

export const SIGN_IN = [{ fill: "#user", value: "ann" }, { fill: "Password", value: PASSWORD }, { click: "Sign in" }];

const page = (body: string, status = 200) => reply(status, { "content-type": "text/html" }, body);
const form = (notice = "") => `<h1>Sign in</h1>${notice}<form method=post action=/login><input id=user name=user>
  <label>Password: <input type=password name=word></label><button>Sign in</button></form>`;

/** A site whose /account is behind a form. `state` may be changed while it is served. */
export async function serveMembers() {
  const sessions = new Set<string>();
  const state = {
    password: PASSWORD,
    balance: 10,
    signIns: 0,
    landing: "/home",
    signedOut: reply(302, { location: "/login" }),
    refusal: page(form("<p>Wrong password</p>")),
  };
  const isMember = (request) => sessions.has(/id=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1]);
  const forMembers = (handler) => (request, response) =>
    (isMember(request) ? handler() : state.signedOut)(request, response);
  const site = await serveSite({
    "/login": async (request, response) => {
      if (request.method === "GET") return page(form())(request, response);
      const fields = new URLSearchParams(await text(request));
      if (fields.get("user") !== "ann" || fields.get("word") !== state.password)
        return state.refusal(request, response);
      const id = randomUUID();
      sessions.add(id);
      state.signIns++;
      reply(303, { "set-cookie": `id=${id}; HttpOnly; Path=/`, location: state.landing })(request, response);
    },
    "/home": forMembers(() => page(`<h1>Welcome</h1><a href=account>Your account</a>`)),
    // It is careless with the password, as some sites are.
    "/account": forMembers(() =>
      page(`<h1>Account</h1><p id=balance>${state.balance}</p><p>Your word: ${state.password.replace("&", "&amp;")}</p>
        <a href="/change?old=${encodeURIComponent(state.password)}">Change it</a>`),
    ),
    "/account.json": forMembers(() =>
      reply(200, { "content-type": "application/json" }, `{"balance":${state.balance}}`),
    ),
  });
  return { ...site, state, page, form, expire: () => sessions.clear() };
}
