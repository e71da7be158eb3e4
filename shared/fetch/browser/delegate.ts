import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { Cookies } from "../cookies.ts";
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

type Packed = Exclude<Fetched, FetchedPage> | (Omit<FetchedPage, "body"> & { body: string });

async function pack(fetched: Fetched): Promise<Packed> {
  if (fetched.kind === "page") return { ...fetched, body: (await promisify(gzip)(fetched.body)).toString("base64") };
  if (!("response" in fetched) || !fetched.response) return fetched;
  return { ...fetched, response: { ...fetched.response, body: undefined } };
}

async function unpack(packed: Packed): Promise<Fetched> {
  if (packed.kind !== "page") return packed;
  const body = await promisify(gunzip)(Buffer.from(packed.body, "base64"), { maxOutputLength: MAX_BODY_BYTES });
  return { ...packed, body };
}

/** The page's cookies travel as Set-Cookie lines, so that the other process needs no right to any that are stored. */
export interface RenderRequest {
  page: Packed;
  visit: Omit<Visit, "cookies" | "signal">;
  cookies: string[];
}

export interface RenderReply {
  rendered: Packed;
  cookies: string[];
}

/** Has another process render a page. */
export async function delegate(
  send: (request: string, signal?: AbortSignal) => Promise<string>,
  page: FetchedPage,
  { signal, cookies, ...visit }: Visit,
): Promise<Fetched> {
  const url = new URL(page.url);
  const request = JSON.stringify({ page: await pack(page), visit, cookies: await cookies.linesFor(url) });
  if (Buffer.byteLength(request) > MAX_MESSAGE_BYTES) return TOO_LARGE;
  const reply: RenderReply = JSON.parse(await send(request, signal));
  if (reply.cookies.length > 0) await cookies.receive(url, reply.cookies);
  return unpack(reply.rendered);
}

/** The other end of `delegate`. */
export async function answerDelegated(
  request: RenderRequest,
  render: (page: FetchedPage, visit: Visit) => Promise<Fetched>,
): Promise<RenderReply> {
  const page = (await unpack(request.page)) as FetchedPage;
  const [url, cookies] = [new URL(page.url), new Cookies()];
  if (request.cookies.length > 0) await cookies.receive(url, request.cookies);
  const rendered = await pack(await render(page, { ...request.visit, cookies }));
  const reply = { rendered, cookies: await cookies.linesFor(url) };
  return Buffer.byteLength(JSON.stringify(reply)) > MAX_MESSAGE_BYTES
    ? { rendered: await pack(TOO_LARGE), cookies: [] }
    : reply;
}
