import { Duration, Size, Stack, Validations } from "aws-cdk-lib";
import { EndpointType, LambdaIntegration, ResponseType, RestApi } from "aws-cdk-lib/aws-apigateway";
import { Construct } from "constructs";
import { type Common, Handler } from "./handler.ts";
import type { Settings } from "./settings.ts";

const STAGE = "app";
/** API Gateway waits no longer. */
const TIMEOUT = Duration.seconds(29);

const ACKNOWLEDGED = {
  "AwsSolutions-APIG1":
    "The function logs each request. The gateway's own logs need a role that is shared by the whole account.",
  "AwsSolutions-APIG2": "Every route checks its own input, in the same way on every deployment.",
  "AwsSolutions-APIG3":
    "A web firewall costs more than an idle deployment. The stage is throttled and has an alarm instead.",
  "AwsSolutions-APIG4": "Vortal checks its own tokens. The web app's files and public topics are open by design.",
  "AwsSolutions-APIG6": "Execution logs would repeat the function's, and need the same account-wide role.",
  "AwsSolutions-COG4": "Vortal has tokens of its own, which also work where there is no Cognito.",
};

/** A throttled gateway that hands every request to the API's function. */
export class Api extends Construct {
  readonly gateway: RestApi;
  /** Built from the id alone: the stage depends on the function, which must know this. */
  readonly url: string;

  constructor(scope: Construct, { name, rate, local, endpoint }: Settings) {
    super(scope, "Api");
    this.gateway = new RestApi(this, "Gateway", {
      restApiName: name,
      endpointTypes: [EndpointType.REGIONAL],
      binaryMediaTypes: ["*/*"],
      minCompressionSize: Size.kibibytes(1),
      cloudWatchRole: false,
      deployOptions: { stageName: STAGE, throttlingRateLimit: rate, throttlingBurstLimit: Math.min(10 * rate, 1000) },
    });
    this.gateway.node.tryRemoveChild("Endpoint");
    this.gateway.addGatewayResponse("Throttled", {
      type: ResponseType.THROTTLED,
      // A search box on another site can then say why it has no results.
      responseHeaders: { "Retry-After": "'1'", "Access-Control-Allow-Origin": "'*'" },
      templates: {
        "application/json": JSON.stringify({
          error: `This deployment takes ${rate} requests a second. Try again shortly.`,
        }),
      },
    });
    const [id, { region, urlSuffix }] = [this.gateway.restApiId, Stack.of(this)];
    this.url = local
      ? `${endpoint}/_aws/execute-api/${id}/${STAGE}/`
      : `https://${id}.execute-api.${region}.${urlSuffix}/${STAGE}/`;
    for (const [rule, reason] of Object.entries(ACKNOWLEDGED))
      Validations.of(this.gateway).acknowledge({ id: rule, reason });
  }

  serve(common: Common): Handler {
    const handler = new Handler(this, "api", common, TIMEOUT);
    const integration = new LambdaIntegration(handler.function, { allowTestInvoke: false });
    this.gateway.root.addMethod("ANY", integration);
    this.gateway.root.addResource("{proxy+}").addMethod("ANY", integration);
    return handler;
  }
}
