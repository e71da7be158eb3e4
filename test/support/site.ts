import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;
/** By path, with its query; "*" answers the rest. A string is an HTML page. It may be changed while served. */
export type Pages = Record<string, string | Handler>;

export const html = (title: string, body: string, links: string[] = []) =>
  `<!doctype html><title>${title}</title><p>${body}</p>${links.map((link) => `<a href="${link}">more</a>`).join(" ")}`;

export const reply =
  (status: number, headers: Record<string, string> = {}, body: string | Uint8Array = ""): Handler =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

/** A site on loopback, until the test ends. */
export async function serveSite(pages: Pages, host = "127.0.0.1", port = 0) {
  const requests: { path: string; at: number; headers: IncomingMessage["headers"] }[] = [];
  const server = createServer((request, response) => {
    const path = request.url!;
    requests.push({ path, at: Date.now(), headers: request.headers });
    const page = pages[path] ?? (path === "/robots.txt" ? undefined : pages["*"]) ?? reply(404);
    (typeof page === "string" ? reply(200, { "content-type": "text/html" }, page) : page)(request, response);
  });
  await once(server.listen(port, host), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://${host}:${(server.address() as AddressInfo).port}`;
  const paths = () => requests.map(({ path }) => path).filter((path) => path !== "/robots.txt");
  return { url, pages, requests, paths };
}

/** Answers only a request that carries this `user:password`, as a site behind HTTP's basic login does. */
export const behindLogin =
  (login: string, page: string | Handler): Handler =>
  (request, response) => {
    const isKnown = request.headers.authorization === `Basic ${Buffer.from(login).toString("base64")}`;
    const answer = typeof page === "string" ? reply(200, { "content-type": "text/html" }, page) : page;
    (isKnown ? answer : reply(401))(request, response);
  };
