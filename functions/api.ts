import { join } from "node:path";
import { type APIGatewayProxyResult, handle, type LambdaEvent } from "hono/aws-lambda";
import { issueFirstToken } from "../shared/access/tokens.ts";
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

const visitorOf = ({ requestContext }: RestApiEvent): string => requestContext.identity.sourceIp;

export const handler = lambda("api", ({ deployment, platform, formatChecked }) => {
  const app = handle(
    createApp(platform, {
      webRoot: join(import.meta.dirname, "web"),
      baseUrl: () => deployment.url,
      visitorOf: ({ env }) => visitorOf(env.event),
    }),
  );

  async function answer(event: RestApiEvent): Promise<APIGatewayProxyResult> {
    // The web app's relative URLs need the slash after the stage.
    if (event.path === "/" && !event.requestContext.path.endsWith("/")) {
      return { statusCode: 308, headers: { location: deployment.url }, body: "", isBase64Encoded: false };
    }
    // A cold search should not wait for checks that almost never matter.
    if (event.httpMethod !== "GET") await formatChecked();
    const askedAt = platform.now();
    const [early, upgradedAt = 0] = await Promise.all([app(event), formatChecked()]);
    const reply = event.httpMethod === "GET" && upgradedAt > askedAt ? await app(event) : early;
    const hasToken = Object.keys(event.multiValueHeaders ?? {}).some((name) => /^authorization$/i.test(name));
    if (reply.statusCode !== 401 || !hasToken) return reply;
    // This may be the first sign-in.
    await issueFirstToken(platform);
    return app(event);
  }

  return async (event: RestApiEvent) => {
    const startedAt = platform.now();
    const answered = await answer(event);
    const reply = isTooLarge(answered) ? TOO_LARGE : answered;
    const request = { method: event.httpMethod, path: event.path, from: visitorOf(event) };
    platform.log("info", "request", { ...request, status: reply.statusCode, ms: platform.now() - startedAt });
    return reply;
  };
});
