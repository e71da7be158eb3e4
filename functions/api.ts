import { join } from "node:path";
import { type APIGatewayProxyResult, handle, type LambdaEvent } from "hono/aws-lambda";
import { issueFirstToken } from "../shared/access/tokens.ts";
import { once } from "../shared/adapters/aws/platform.ts";
import { createApp } from "../shared/api/app.ts";
import { lambda } from "./common/lambda.ts";

type RestApiEvent = Extract<LambdaEvent, { resource: string }>;

/** Lambda's limit, less room for the headers. Past it API Gateway says only "Internal server error". */
const MAX_REPLY_BYTES = 6 * 1024 * 1024 - 16 * 1024;

const TOO_LARGE: APIGatewayProxyResult = {
  statusCode: 413,
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ error: "The reply is over the 6 MB that Lambda can send. Ask for less at a time." }),
  isBase64Encoded: false,
};

const isTooLarge = ({ body }: APIGatewayProxyResult): boolean =>
  body.length > MAX_REPLY_BYTES / 6 && Buffer.byteLength(JSON.stringify(body)) > MAX_REPLY_BYTES;

export const handler = lambda("api", ({ deployment, platform, formatChecked }) => {
  const app = handle(createApp(platform, { webRoot: join(import.meta.dirname, "web"), baseUrl: () => deployment.url }));
  const firstTokenIssued = once(() => formatChecked().then(() => issueFirstToken(platform)));

  async function answer(event: RestApiEvent): Promise<APIGatewayProxyResult> {
    // The web app's relative URLs need the slash after the stage.
    if (event.path === "/" && !event.requestContext.path.endsWith("/")) {
      return { statusCode: 308, headers: { location: deployment.url }, body: "", isBase64Encoded: false };
    }
    // A cold search should not wait for checks that almost never matter.
    if (event.httpMethod !== "GET") await formatChecked();
    const [reply] = await Promise.all([app(event), formatChecked()]);
    if (reply.statusCode !== 401) return reply;
    await firstTokenIssued();
    return app(event);
  }

  return async (event: RestApiEvent) => {
    const startedAt = platform.now();
    const answered = await answer(event);
    const reply = isTooLarge(answered) ? TOO_LARGE : answered;
    const { httpMethod: method, path, requestContext } = event;
    const from = requestContext.identity.sourceIp;
    platform.log("info", "request", { method, path, from, status: reply.statusCode, ms: platform.now() - startedAt });
    return reply;
  };
});
