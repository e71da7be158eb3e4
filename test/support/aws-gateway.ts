import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type AwsCall, describeCall, isGranted } from "./aws-roles.ts";

export interface AwsReply {
  status: number;
  headers?: IncomingHttpHeaders;
  body: Buffer | string;
}

/** Sees each call, and may change it, answer it or, with no reply, drop its connection. */
export type Interceptor = (
  call: AwsCall,
  forward: (body?: Buffer | string) => Promise<AwsReply>,
) => Promise<AwsReply | undefined>;

async function forward(origin: string, { url, method, headers }: IncomingMessage, body: Buffer | string) {
  const outgoing = request(origin + url, {
    method,
    headers: { ...headers, "content-length": Buffer.byteLength(body) },
  });
  const [reply] = await once(outgoing.end(body), "response");
  return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
}

/**
 * Stands between the functions and the emulators, which enforce no permissions, and refuses each call that the
 * caller's role is not granted.
 */
export async function startGateway(originOf: (service: string) => string) {
  const denied = new Set<string>();
  const gateway = {
    url: "",
    denied,
    intercept: ((_, pass) => pass()) as Interceptor,
    close: () => server.close().closeAllConnections(),
  };

  async function answer(incoming: IncomingMessage): Promise<AwsReply | undefined> {
    const body = await buffer(incoming);
    const call = describeCall(incoming, body);
    if (!isGranted(call)) {
      const message = `${call.caller} may not call ${call.action} on ${call.resource} ${JSON.stringify(call.context)}`;
      denied.add(message);
      return { status: 403, body: JSON.stringify({ __type: "AccessDeniedException", message }) };
    }
    return gateway.intercept(call, (changed = body) => forward(originOf(call.service), incoming, changed));
  }

  const server = createServer({ keepAliveTimeout: 0 }, async (incoming, response) => {
    const reply = await answer(incoming).catch(() => undefined);
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  gateway.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return gateway;
}
