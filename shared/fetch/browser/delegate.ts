import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { type CookieEntry, Cookies } from "../cookies.ts";
import type { Fetched, FetchedPage } from "../outcome.ts";
import { MAX_BODY_BYTES } from "../transport.ts";
import type { Visit } from "./relay.ts";

/** Lambda's limit on a request and on a reply, less room for their framing. */
const MAX_MESSAGE_BYTES = 6 * 1000 * 1000;

const TOO_LARGE: Fetched = {
  kind: "refused",
  by: "size-limit",
  reason: "the page is over the 4 MB, when compressed, that can be rendered here",
};

type Packed =
  Exclude<Fetched, FetchedPage> | (Omit<FetchedPage, "body" | "screenshot"> & { body: string; screenshot?: string });

async function pack(fetched: Fetched): Promise<Packed> {
  if (fetched.kind === "page") {
    const body = (await promisify(gzip)(fetched.body)).toString("base64");
    return { ...fetched, body, screenshot: fetched.screenshot?.toString("base64") };
  }
  if (!("response" in fetched) || !fetched.response) return fetched;
  return { ...fetched, response: { ...fetched.response, body: undefined } };
}

async function unpack(packed: Packed): Promise<Fetched> {
  if (packed.kind !== "page") return packed;
  const body = await promisify(gunzip)(Buffer.from(packed.body, "base64"), { maxOutputLength: MAX_BODY_BYTES });
  return { ...packed, body, screenshot: packed.screenshot ? Buffer.from(packed.screenshot, "base64") : undefined };
}

/** The page's cookies travel as Set-Cookie lines, so that the other process needs no right to any that are stored. */
export interface RenderRequest {
  page: Packed;
  visit: Omit<Visit, "cookies" | "signal">;
  cookies: CookieEntry[];
}

export interface RenderReply {
  rendered: Packed;
  cookies: CookieEntry[];
}

/** Steps may cross a site's hosts and paths, and their jar holds nothing else. A crawl's holds other sites' cookies. */
async function cookiesFor(
  { url }: FetchedPage,
  { script }: RenderRequest["visit"],
  cookies: Cookies,
): Promise<CookieEntry[]> {
  return script ? cookies.entries() : (await cookies.linesFor(new URL(url))).map((line) => [url, line]);
}

/** Has another process render a page. */
export async function delegate(
  send: (request: string, signal?: AbortSignal) => Promise<string>,
  page: FetchedPage,
  { signal, cookies, ...visit }: Visit,
): Promise<Fetched> {
  const sent = await cookiesFor(page, visit, cookies);
  const request = JSON.stringify({ page: await pack(page), visit, cookies: sent });
  if (Buffer.byteLength(request) > MAX_MESSAGE_BYTES) return TOO_LARGE;
  const reply: RenderReply = JSON.parse(await send(request, signal));
  for (const [url, line] of reply.cookies) await cookies.receive(new URL(visit.script ? url : page.url), [line]);
  return unpack(reply.rendered);
}

/** The other end of `delegate`. */
export async function answerDelegated(
  request: RenderRequest,
  render: (page: FetchedPage, visit: Visit) => Promise<Fetched>,
): Promise<RenderReply> {
  const page = (await unpack(request.page)) as FetchedPage;
  const cookies = await Cookies.of(request.cookies);
  const rendered = await pack(await render(page, { ...request.visit, cookies }));
  const reply = { rendered, cookies: await cookiesFor(page, request.visit, cookies) };
  return Buffer.byteLength(JSON.stringify(reply)) > MAX_MESSAGE_BYTES
    ? { rendered: await pack(TOO_LARGE), cookies: [] }
    : reply;
}
