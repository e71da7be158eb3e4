import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const FIRST_TOKEN = "the-first-token";

/** The little that functions need of SES and the secret stores. The system tests try those adapters on MiniStack. */
export async function serveStandIns() {
  const mails: { id: string; to: string; subject: string }[] = [];
  const parameters: string[] = [];
  const server = createServer(async (request, response) => {
    const target = request.headers["x-amz-target"];
    const body = await text(request);
    if (target === "secretsmanager.GetSecretValue") return response.end(JSON.stringify({ SecretString: FIRST_TOKEN }));
    if (target === "AmazonSSM.PutParameter") {
      parameters.push(JSON.parse(body).Value);
      return response.end("{}");
    }
    if (target) return response.writeHead(400).end(JSON.stringify({ __type: "ParameterNotFound" }));
    const form = new URLSearchParams(body);
    const id = randomUUID();
    mails.push({ id, to: form.get("Destination.ToAddresses.member.1")!, subject: form.get("Message.Subject.Data")! });
    response.end(
      `<SendEmailResponse><SendEmailResult><MessageId>${id}</MessageId></SendEmailResult></SendEmailResponse>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, mails, parameters, close: () => server.close().closeAllConnections() };
}
