import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const WATCHES = 1000;
export const HOSTS = 50;
/** Before each timed run a tenth of the pages change, spread evenly over the kinds of watch. */
export const CHANGING = Array.from({ length: WATCHES / 10 }, (_, at) => at * 10 + (at % 10));
const WORDS = "tanker freight crude rate port cargo charter fleet berth route market weekly rose fell steady".split(
  " ",
);

/** About 40 KB: a menu, a script, paragraphs with links, and a table. */
function pageOf(number: number, edition: number) {
  let seed = number + 1;
  const word = () => {
    seed = (seed * 48271) % 2147483647;
    return WORDS[seed % WORDS.length];
  };
  const many = (count: number, make: (at: number) => string) =>
    Array.from({ length: count }, (_, at) => make(at)).join("\n");
  const words = (count: number) => Array.from({ length: count }, word).join(" ");
  return `<!doctype html><html lang="en"><head><title>Report ${number}</title><meta name="csrf" content="NONCE">
<script>${many(100, (at) => `var setting${at} = { name: "${words(2)}", on: true };`)}</script></head><body>
<nav><ul>${many(60, (at) => `<li class="menu-item"><a href="/section/${at}">${words(2)}</a></li>`)}</ul></nav>
<main><h1>Report ${number}</h1><section id="stories"><h2>Edition ${edition}</h2>
${many(50, (at) => `<div class="block"><p>${words(40)} <a href="/story/${at}">${words(3)}</a> ${words(15)}.</p></div>`)}
</section><table><tr><th>Route</th><th>Rate</th><th>Days</th><th>Trend</th></tr>
${many(50, (at) => `<tr><th>Route ${at}</th><td class="n">${at * 7 + (at === 25 ? edition : 0)}</td><td class="n">${at}.5</td><td>${word()}</td></tr>`)}</table>
</main></body></html>`;
}

export async function serveHosts() {
  const split = (number: number, edition: number) =>
    pageOf(number, edition)
      .split("NONCE")
      .map((part) => Buffer.from(part));
  const pages = Array.from({ length: WATCHES }, (_, number) => split(number, 0));
  const log = { nonces: true, first: 0, last: 0, asked: new Set<number>() };
  const servers = Array.from({ length: HOSTS }, (_, host) =>
    createServer((request, response) => {
      const number = Number(/^\/page\/(\d+)$/.exec(request.url!)?.[1]);
      if (!pages[number]) return response.writeHead(404).end();
      log.last = performance.now();
      log.first ||= log.last;
      log.asked.add(number);
      const body = Buffer.concat([pages[number][0], Buffer.from(log.nonces ? randomUUID() : ""), pages[number][1]]);
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-length": body.length }).end(body);
    }).listen(0, `127.0.1.${host + 1}`),
  );
  await Promise.all(servers.map((server) => once(server, "listening")));
  const urls = pages.map((_, number) => {
    const { address, port } = servers[number % HOSTS].address() as AddressInfo;
    return `http://${address}:${port}/page/${number}`;
  });
  let edition = 0;
  const change = () => {
    edition++;
    for (const number of CHANGING) pages[number] = split(number, edition);
  };
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  return { urls, log, change, close };
}
