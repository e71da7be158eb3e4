import { join } from "node:path";
import { type App, CfnOutput, Duration, Stack, Validations } from "aws-cdk-lib";
import { Rule, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { Code } from "aws-cdk-lib/aws-lambda";
import { Secret } from "aws-cdk-lib/aws-secretsmanager";
import { StringParameter } from "aws-cdk-lib/aws-ssm";
import {
  AWS_CONFIG,
  DEPLOYMENT_VARIABLE,
  type Deployment,
  RENDER_TIMEOUT_MS,
  secretsPathOf,
} from "../shared/adapters/aws/deployment.ts";
import type { Config } from "../shared/ports/platform.ts";
import { QUEUE_NAMES } from "../shared/ports/queue.ts";
import { parseDuration } from "../shared/text/duration.ts";
import { Alarms } from "./alarms.ts";
import { Api } from "./api.ts";
import { type Common, Handler } from "./handler.ts";
import { Mail } from "./mail.ts";
import { monitor } from "./monitoring.ts";
import { networksOf, type Settings, settingsParameter } from "./settings.ts";
import { RENDER_FOLDER } from "./sizes.ts";
import { Storage } from "./storage.ts";
import { WebAssets } from "./web-assets.ts";
import { Worker } from "./worker.ts";

/** What a deploy reports. */
export type Outputs = Record<"Url" | "FirstTokenSecret" | "Table" | "Bucket", string>;

const MAX_LANES = 8;

const configOf = (settings: Settings): Config => ({
  ...AWS_CONFIG,
  allowNetworks: networksOf(settings),
  // Lanes beyond the functions that may run at once would only take turns.
  lanes: Math.min(settings.concurrency, MAX_LANES),
  ...(settings.delay && { delayMs: parseDuration(settings.delay) }),
  ...(settings.gather && { gatherMs: parseDuration(settings.gather) }),
});

export class VortalStack extends Stack {
  constructor(app: App, settings: Settings, codeFolder: string) {
    const { name, sender, contact } = settings;
    super(app, name, { description: "Vortal: a search engine, page monitor and price watcher for one field" });
    const alarms = new Alarms(this, settings);
    const { table, bucket } = new Storage(this, settings);
    const workers = QUEUE_NAMES.map((queue) => new Worker(this, queue, name, alarms));
    const mail = new Mail(this, settings);
    const api = new Api(this, settings);
    // The emulator's gateway cannot read from S3, so there the function serves these too.
    if (!settings.local) new WebAssets(this, api.gateway, join(codeFolder, "web/assets"));
    const firstToken = this.#firstToken();

    const deployment: Deployment = {
      name,
      url: api.url,
      table: table.tableName,
      bucket: bucket.bucketName,
      queues: Object.fromEntries(workers.map(({ name, queue }) => [name, queue.queueUrl])) as Deployment["queues"],
      secretsPath: secretsPathOf(name),
      firstTokenSecret: firstToken.secretArn,
      mailConfiguration: mail.configurationName,
      config: configOf(settings),
    };
    const common: Common = {
      stackName: name,
      mostMemoryMb: settings.memory,
      code: Code.fromAsset(codeFolder, { exclude: [RENDER_FOLDER] }),
      codeWithoutModel: Code.fromAsset(codeFolder, { exclude: ["model", "node_modules", RENDER_FOLDER] }),
      codeWithChromium: Code.fromAsset(join(codeFolder, RENDER_FOLDER)),
      environment: {
        [DEPLOYMENT_VARIABLE]: this.toJsonString(deployment),
        VORTAL_MAIL_FROM: sender,
        ...(contact && { VORTAL_CONTACT: contact }),
      },
      resources: {
        table: table.tableArn,
        bucket: bucket.bucketArn,
        queues: workers.map(({ queue }) => queue.queueArn),
        secrets: this.formatArn({ service: "ssm", resource: `parameter${deployment.secretsPath}` }),
        firstToken: firstToken.secretArn,
        renderFunction: this.formatArn({ service: "lambda", resource: `function:${name}-render` }),
        // In the sandbox, SES also checks the right to send to each recipient's identity.
        mail: ["identity/*", `configuration-set/${name}`].map((resource) =>
          this.formatArn({ service: "ses", resource }),
        ),
        sender,
      },
    };
    const handlers = [
      ...workers.map((worker) => worker.consume(common, settings.concurrency)),
      api.serve(common),
      mail.recordBounces(common),
      this.#tick(common),
      new Handler(this, "render", common, Duration.millis(RENDER_TIMEOUT_MS)),
    ];
    monitor(alarms, { table, gateway: api.gateway, handlers, workers });

    new StringParameter(this, "Settings", {
      parameterName: settingsParameter(name),
      stringValue: JSON.stringify(settings),
    });
    const outputs: Outputs = {
      Url: api.url,
      FirstTokenSecret: firstToken.secretArn,
      Table: table.tableName,
      Bucket: bucket.bucketName,
    };
    for (const [key, value] of Object.entries(outputs)) new CfnOutput(this, key, { value });
  }

  #firstToken(): Secret {
    const secret = new Secret(this, "FirstToken", {
      description: "The token of Vortal's first sign-in",
      generateSecretString: { passwordLength: 40, excludePunctuation: true },
    });
    Validations.of(secret).acknowledge({
      id: "AwsSolutions-SMG4",
      reason: "It is read once, at the first sign-in. Tokens are then replaced with `vortal token`.",
    });
    return secret;
  }

  #tick(common: Common): Handler {
    const handler = new Handler(this, "tick", common, Duration.minutes(1));
    // A tick that fails is not worth repeating: the next one does the same work.
    handler.function.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
    new Rule(handler, "EveryMinute", {
      schedule: Schedule.rate(Duration.minutes(1)),
      targets: [new LambdaFunction(handler.function)],
    });
    return handler;
  }
}
