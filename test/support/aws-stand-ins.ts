import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const FIRST_TOKEN = "the-first-token";

/** Parameter Store's answers, each an object or the name of an error. Like the service, it takes three writes a second. */
function parameterStore(parameters: Map<string, string>) {
  const writes: number[] = [];
  const isThrottled = () => Date.now() - (writes.at(-3) ?? 0) < 1000 || !writes.push(Date.now());
  return {
    GetParameter: ({ Name }) =>
      parameters.has(Name) ? { Parameter: { Value: parameters.get(Name) } } : "ParameterNotFound",
    GetParametersByPath: () => ({ Parameters: [...parameters].map(([Name, Value]) => ({ Name, Value })) }),
    PutParameter({ Name, Value, Overwrite }) {
      if (isThrottled()) return "ThrottlingException";
      if (parameters.has(Name) && !Overwrite) return "ParameterAlreadyExists";
      parameters.set(Name, Value);
      return {};
    },
    DeleteParameters({ Names }) {
      if (isThrottled()) return "ThrottlingException";
      for (const name of Names) parameters.delete(name);
      return {};
    },
  };
}

/** The little that functions need of SES and the secret stores. The system tests try those adapters on MiniStack. */
export async function serveStandIns() {
  const mails: { id: string; to: string; subject: string }[] = [];
  const parameters = new Map<string, string>();
  const ssm = parameterStore(parameters);
  const server = createServer(async (request, response) => {
    const [service, operation] = String(request.headers["x-amz-target"]).split(".");
    const body = await text(request);
    if (service === "secretsmanager") return response.end(JSON.stringify({ SecretString: FIRST_TOKEN }));
    if (service === "AmazonSSM") {
      const answer = ssm[operation](JSON.parse(body));
      const isError = typeof answer === "string";
      return response.writeHead(isError ? 400 : 200).end(JSON.stringify(isError ? { __type: answer } : answer));
    }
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
