import { readFileSync } from "node:fs";
import { inject, onTestFailed } from "vitest";
import type { DeployedStack } from "./ministack.ts";
import { clientOf } from "./stack-client.ts";

async function mailsSent(endpoint: string) {
  const { messages } = await (await fetch(`${endpoint}/_ministack/ses/messages`)).json();
  return Object.values<Record<string, string>[]>(messages)
    .flat()
    .map((mail) => ({
      id: mail.MessageId,
      from: mail.Source,
      to: mail.To[0],
      subject: mail.Subject,
      text: mail.BodyText,
      html: mail.BodyHtml,
    }));
}

/**
 * Vortal on the emulated AWS stack, for the test that calls this. It may fetch from loopback, with no delay.
 * All tests share it, so each uses names and addresses of its own.
 */
export async function useStack() {
  const reply = await fetch(inject("stackOffer"));
  if (!reply.ok) throw new Error(await reply.text());
  const stack: DeployedStack = await reply.json();
  const logLines = () => readFileSync(stack.logFile, "utf8").split("\n");
  onTestFailed(() =>
    console.error(
      logLines()
        .filter((line) => /ERROR|WARN/.test(line))
        .join("\n"),
    ),
  );
  return {
    ...stack,
    api: clientOf(stack),
    /** Options that point the built command at the stack. */
    args: ["--server", stack.url, "--token", stack.token],
    mailsTo: async (address: string) => (await mailsSent(stack.endpoint)).filter(({ to }) => to === address),
  };
}
