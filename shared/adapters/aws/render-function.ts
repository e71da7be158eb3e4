import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
import type { BrowserSource } from "../../ports/browser.ts";
import { SECOND } from "../../text/duration.ts";
import type { ClientOptions } from "./client-options.ts";
import { RENDER_TIMEOUT_MS } from "./deployment.ts";

/** The function that has Chromium. The caller waits for its answer. */
export function renderFunction(FunctionName: string, options: ClientOptions): BrowserSource {
  const requestHandler = { ...options.requestHandler, requestTimeout: RENDER_TIMEOUT_MS + 5 * SECOND };
  // A second try that waited as long would outlast the caller's turn, so the caller schedules it.
  const client = new LambdaClient({ ...options, requestHandler, maxAttempts: 1 });
  return {
    async delegate(Payload, abortSignal) {
      const reply = await client.send(new InvokeCommand({ FunctionName, Payload }), { abortSignal });
      if (reply.FunctionError) throw new Error("the render function failed, and its log has the cause");
      return reply.Payload!.transformToString();
    },
  };
}
