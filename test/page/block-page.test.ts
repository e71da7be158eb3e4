import { expect, test } from "vitest";
import { blockPageOf } from "../../shared/page/block-page.ts";
import { htmlDocument } from "../../shared/page/formats/html.ts";

/** A path that starts with ">" was reached by a redirect. */
function whatIs(html: string, path = "/reports/today") {
  const url = `http://site.example${path.replace(">", "")}`;
  return blockPageOf(htmlDocument(html, url), { url, redirected: path.startsWith(">") })?.what;
}

const MENU = `<ul>${'<li><a href="/shop">Everything for the garden and the home</a>'.repeat(80)}</ul>`;
const framed = (title: string, main: string) =>
  `<title>${title}</title><header><h1>Acme</h1>${MENU}</header><main>${main}</main><footer>${"Terms apply. ".repeat(150)}</footer>`;
const form = (button: string, more = "") =>
  `<form method=post><label>@ <input name=u></label><input type=password name=p>${more}<button>${button}</button></form>`;
const NOINDEX = "<meta name=robots content=noindex>";

test.each([
  ["a captcha or bot check", "<title>Just a moment...</title><p>One second"],
  [
    "a captcha or bot check",
    '<h1>Hetkinen</h1><p>Vahvista, että olet ihminen, niin pääset jatkamaan sivustolle. Kiitos kärsivällisyydestäsi.<form><div class="h-captcha"></div><button>Jatka</button></form>',
  ],
  [
    "a captcha or bot check",
    '<p>Εισαγάγετε τους χαρακτήρες<form><img src="/captcha.png"><input name="captcha_text"></form>',
  ],
  ["a captcha or bot check", "<p>잠시만 기다리십시오<script>window._cf_chl_opt={}</script>"],
  ["a waiting room", "<h1>Thanks for waiting</h1><p>You’re now in line."],
  [
    "a waiting room",
    '<meta http-equiv=refresh content=20><div class="waiting-room"><h1>Olet jonossa</h1><p>Edelläsi 240',
  ],
  ["a waiting room", "<h1>Olet jonossa</h1>", ">/queue"],
  ["a refusal", "<title>403 Forbidden</title>"],
  ["that the page was not found", framed("Page not found | Acme", "<p>Try the search.")],
  ["that the page was not found", framed("Acme", "<h2>Oops! That page can’t be found.</h2>")],
  ["that the page was not found", framed("404 – Sivua ei löydy", "<p>Palaa etusivulle.")],
  ["that the page was not found", '<body class="error404 theme"><h1>Δεν βρέθηκε</h1>'],
  ["that the page was not found", "<h1>Δεν βρέθηκε</h1>", ">/el/404.html"],
  ["a maintenance page", "<title>Site Maintenance</title><h1>We’ll be back soon!</h1>"],
  ["a maintenance page", framed("Acme", "<h1>Wartungsarbeiten</h1><p>Wir sind bald wieder da.")],
  ["a maintenance page", `${NOINDEX}<body class=maintenance><h1>Huoltokatko</h1>`],
  ["a maintenance page", "<h1>Maintenance</h1><p>The site is down for maintenance.", "/maintenance-plans"],
  ["an error page", "<h1>Error establishing a database connection</h1>", "/error-codes"],
  ["an error page", "<title>Ошибка 502</title>"],
  ["an empty page", "<html><head><title>Acme</title></head><body> <div id=app></div></body></html>"],
  ["a login form", framed("Acme", `<p>${"Why join us? ".repeat(200)}${form("Go")}`), ">/users/sign_in"],
  ["a login form", "<h1>Welcome</h1><form><input type=email><button>Next</button></form>", ">/sso/start"],
  ["a login form", `<h1>Acme</h1><p>Tunnistaudu jatkaaksesi.${form("Jatka")}`, ">/tunnistus"],
  ["a login form", framed("Acme", `<h2>Kirjaudu</h2><p>Istunto vanheni.${form("Kirjaudu sisään")}<p>© 2026`)],
  ["a login form", `<h1>Members</h1><p>Your session has expired.${form("Go")}`],
  ["a login form", `<h1>Acme</h1>${form("Σύνδεση")}<a href=/reset>Ξεχάσατε;</a>`],
])("%s is known (%#)", (what, html, path) => {
  expect(whatIs(html, path)).toBe(what);
});

test.each([
  ["one word", "<p>Open"],
  ["a login box in its header", `<header>${form("Log in")}</header><h1>Ferry</h1><p>Running`],
  ["a login box before its text", `<div>${form("Log in")}</div><h1>Ferry</h1><p>Running`, ">/ferry/"],
  ["a login box after its text", `<h1>Ferry</h1><p>Running<div><h3>Log in</h3>${form("Log in")}</div>`],
  ["a login box in a dialog", `<h1>Ferry</h1><div hidden>${form("Log in")}</div>`],
  ["a form to sign up", `<h1>Join</h1>${form("Join", "<input type=password name=again>")}`],
  ["a login form that was asked for", `<h1>Log in</h1>${form("Log in")}`, "/wp-login.php"],
  [
    "a contact form with a captcha",
    `<p>${"Write to us. ".repeat(10)}<form><textarea></textarea><div class=g-recaptcha></div></form>`,
  ],
  ["an article on captchas", `<p>Sites ask you to verify you are human.<p>${"This is how they do it. ".repeat(80)}`],
  ["a status that is bad", "<title>Status</title><h1>Status</h1><p>API: Service unavailable<p>Shop: Under maintenance"],
  ["a notice of works", "<h1>Pool closed for maintenance</h1><p>It opens again on Monday."],
  ["a section on maintenance", '<h1>Maintenance</h1><div class="maintenance">Oil the chain every month.</div>'],
  ["a number in its title", "<title>Peugeot 404</title><h1>Room 503</h1><p>For sale"],
  ["a status code for a subject", "<h1>404 Not Found</h1><p>The server has no such resource.", "/status/404"],
  ["a number in the address that it moved to", "<h1>Crash on start</h1>", ">/issues/404"],
  ["a picture alone", "<img src=menu.png>"],
  ["frames alone", "<frameset><frame src=a.html></frameset>"],
  ["a redirect alone", '<meta http-equiv="refresh" content="0; url=/new">'],
  ["data alone", '<script type="application/ld+json">{"price":5}</script>'],
])("a page with %s is a page", (_, html, path) => {
  expect(whatIs(html, path)).toBeUndefined();
});
