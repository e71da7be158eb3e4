import { RemovalPolicy, Stack, Validations } from "aws-cdk-lib";
import { AwsIntegration, type RestApi } from "aws-cdk-lib/aws-apigateway";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { BlockPublicAccess, Bucket, BucketEncryption } from "aws-cdk-lib/aws-s3";
import { BucketDeployment, Source } from "aws-cdk-lib/aws-s3-deployment";
import { Construct } from "constructs";

const HEADERS = {
  "method.response.header.Content-Type": "integration.response.header.Content-Type",
  // An asset's name holds the hash of its content.
  "method.response.header.Cache-Control": "'public, max-age=31536000, immutable'",
  "method.response.header.X-Content-Type-Options": "'nosniff'",
};

const UPLOADER_ACKNOWLEDGED = {
  "AwsSolutions-IAM4": "The CDK's uploader comes with AWS's policy for writing logs.",
  "AwsSolutions-IAM5": "The CDK's uploader reads the deploy's files and writes them to the web app's bucket.",
  "AwsSolutions-L1": "The CDK chooses its uploader's runtime.",
};

/**
 * The web app's scripts, styles and fonts, which the gateway reads from S3. One view loads a dozen at once, and a new
 * account may run only ten functions. The bucket is their own, so that no function can change what a browser runs.
 */
export class WebAssets extends Construct {
  constructor(scope: Construct, gateway: RestApi, folder: string) {
    super(scope, "WebAssets");
    const bucket = new Bucket(this, "Bucket", {
      encryption: BucketEncryption.S3_MANAGED,
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    Validations.of(bucket).acknowledge({ id: "AwsSolutions-S1", reason: "It holds only the web app's open files." });
    this.#upload(bucket, folder);
    this.#serve(bucket, gateway);
  }

  #upload(bucket: Bucket, folder: string): void {
    const upload = new BucketDeployment(this, "Upload", {
      sources: [Source.asset(folder, { exclude: ["*.br", "*.gz"] })],
      destinationBucket: bucket,
      // A page that was opened before an upgrade still asks for the files of its own release.
      prune: false,
      // The least that --memory may be.
      memoryLimit: 512,
      retainOnDelete: false,
      logGroup: new LogGroup(this, "Logs", {
        retention: RetentionDays.ONE_MONTH,
        removalPolicy: RemovalPolicy.DESTROY,
      }),
    });
    for (const [id, reason] of Object.entries(UPLOADER_ACKNOWLEDGED))
      Validations.of(upload.handlerRole.node.scope!).acknowledge({ id, reason });
  }

  #serve(bucket: Bucket, gateway: RestApi): void {
    const role = new Role(this, "Reader", { assumedBy: new ServicePrincipal("apigateway.amazonaws.com") });
    role.addToPolicy(new PolicyStatement({ actions: ["s3:GetObject"], resources: [bucket.arnForObjects("*")] }));
    Validations.of(role).acknowledge({ id: "AwsSolutions-IAM5", reason: "Every file in the bucket is open to all." });
    const integration = new AwsIntegration({
      service: "s3",
      region: Stack.of(this).region,
      integrationHttpMethod: "GET",
      path: `${bucket.bucketName}/{file}`,
      options: {
        credentialsRole: role,
        requestParameters: { "integration.request.path.file": "method.request.path.file" },
        integrationResponses: [
          { selectionPattern: "200", statusCode: "200", responseParameters: HEADERS },
          { statusCode: "404" },
        ],
      },
    });
    const responseParameters = Object.fromEntries(Object.keys(HEADERS).map((header) => [header, true]));
    gateway.root.resourceForPath("assets/{file}").addMethod("GET", integration, {
      requestParameters: { "method.request.path.file": true },
      methodResponses: [{ statusCode: "200", responseParameters }, { statusCode: "404" }],
    });
  }
}
