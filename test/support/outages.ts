import { randomBytes, randomUUID } from "node:crypto";
import { type Handler, html, reply } from "./site.ts";

const HTML = { "content-type": "text/html; charset=utf-8" };

const showing =
  (page: (path: string) => string): Handler =>
  (request, response) =>
    reply(200, HTML, page(request.url!))(request, response);

/** Sends every address to `target`, under /anmelden, and shows `page` there. */
const sending =
  (status: number, target: (path: string) => string, page: string): Handler =>
  (request, response) =>
    (request.url!.startsWith("/anmelden") ? reply(200, HTML, page) : reply(status, { location: target(request.url!) }))(
      request,
      response,
    );

const LOGIN = '<title>Sign in</title><form><input name="user"><input type="password"><button>Sign in</button></form>';
const WARTUNG = html("Wartungsarbeiten", "Wir sind bald wieder da. Danke für Ihre Geduld.");

/** The ways in which a site goes down. Each answers any address. */
export const OUTAGES: Record<string, Handler> = {
  "a maintenance page": showing(() => html("Down for maintenance", "We will be back shortly.")),
  "a maintenance page in German": showing(() => WARTUNG),
  "a maintenance page in Japanese with a time": showing(() =>
    html("メンテナンス中", `ただいまメンテナンス中です。${new Date().toISOString()} ${Math.random()}`),
  ),
  "a page marked noindex": showing(() => `<meta name="robots" content="noindex">${WARTUNG}`),
  "a page with a changing token": showing(() =>
    html(
      `Huolto ${randomUUID()}`,
      `Palaamme pian takaisin, pahoittelemme häiriötä. ${randomBytes(12).toString("hex")}`,
    ),
  ),
  "a page whose title echoes part of the path": showing((path) =>
    html(
      `Strona ${path.split("/").join(" ")} nie działa`,
      "Przepraszamy, trwają prace techniczne. Prosimy spróbować za chwilę.",
    ),
  ),
  "a soft 404": showing(() => html("Page not found", "Sorry, we could not find it.")),
  "a soft 404 that echoes the path": showing((path) => html(`${path} introuvable`, `La page ${path} est introuvable.`)),
  "a captcha": showing(() => html("Just a moment...", `Verify you are human. Ray ID ${randomUUID()}`)),
  "an empty page": reply(200, HTML),
  "an error as JSON": reply(200, { "content-type": "application/json" }, '{"error":"down"}'),
  "a redirect to a login": sending(302, (path) => `/anmelden?next=${encodeURIComponent(path)}`, LOGIN),
  "a redirect to a notice that echoes the path": sending(307, (path) => `/anmelden${path}`, WARTUNG),
  "a meta refresh to a notice": (request, response) =>
    showing((path) => (path === "/anmelden" ? WARTUNG : '<meta http-equiv="refresh" content="0; url=/anmelden">'))(
      request,
      response,
    ),
  // For topics that stay on their seeds' hosts, which never follow it.
  "a redirect to another site": (request, response) =>
    (request.url === "/robots.txt"
      ? reply(404)
      : reply(302, { location: `http://sso.invalid/?state=${randomUUID()}` }))(request, response),
  "HTTP 403": reply(403),
  "HTTP 404": reply(404),
  "HTTP 503": reply(503),
};

/** Sends every address but the home page there. */
export const toHome =
  (status: number, home: Handler): Handler =>
  (request, response) =>
    (request.url === "/" ? home : reply(status, { location: "/" }))(request, response);
