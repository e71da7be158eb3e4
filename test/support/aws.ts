import { once } from "node:events";
import { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { CreateTableCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import dynalite from "dynalite";
import { buildApp } from "fauxqs";
import { LOCAL_DEFAULTS } from "../../infra/local.ts";
import { AWS_CONFIG, DEPLOYMENT_VARIABLE, type Deployment } from "../../shared/adapters/aws/deployment.ts";
import type { Config } from "../../shared/ports/platform.ts";
import { QUEUE_NAMES, type QueueName } from "../../shared/ports/queue.ts";
import { startGateway } from "./aws-gateway.ts";
import { serveStandIns } from "./aws-stand-ins.ts";

async function createResources(sqs: SQSClient, name: string) {
  await new DynamoDBClient().send(
    new CreateTableCommand({
      TableName: name,
      BillingMode: "PAY_PER_REQUEST",
      AttributeDefinitions: ["pk", "sk"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
      KeySchema: [
        { AttributeName: "pk", KeyType: "HASH" },
        { AttributeName: "sk", KeyType: "RANGE" },
      ],
    }),
  );
  await new S3Client({ forcePathStyle: true }).send(new CreateBucketCommand({ Bucket: name }));
  const queues = {} as Deployment["queues"];
  for (const queue of QUEUE_NAMES) {
    const command = new CreateQueueCommand({ QueueName: queue, Attributes: { VisibilityTimeout: "600" } });
    queues[queue] = (await sqs.send(command)).QueueUrl!;
  }
  return { table: name, bucket: name, queues };
}

/** The stack's services from npm packages alone, and this process's environment set as a function's would be. */
export async function startAws(config: Partial<Config> = {}) {
  const dynamo = dynalite({ createTableMs: 0 }).listen(0, "127.0.0.1");
  await once(dynamo, "listening");
  const fauxqs = buildApp({ logger: false });
  const fauxqsUrl = await fauxqs.listen({ host: "127.0.0.1", port: 0 });
  const standIns = await serveStandIns();
  const origins = {
    dynamodb: `http://127.0.0.1:${(dynamo.address() as AddressInfo).port}`,
    s3: fauxqsUrl,
    sqs: fauxqsUrl,
  };
  const gateway = await startGateway((service) => origins[service] ?? standIns.url);
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: gateway.url,
    AWS_ENDPOINT_URL_S3: gateway.url,
    VORTAL_MAIL_FROM: LOCAL_DEFAULTS.sender,
  });
  const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });
  const deployment: Deployment = {
    ...(await createResources(sqs, "vortal")),
    name: "vortal",
    url: "https://vortal.example.org/app/",
    secretsPath: "/vortal/secrets",
    firstTokenSecret: "first-token",
    mailConfiguration: "vortal",
    config: { ...AWS_CONFIG, allowNetworks: ["127.0.0.0/8"], ...config },
  };
  process.env[DEPLOYMENT_VARIABLE] = JSON.stringify(deployment);

  /** Takes the messages that are ready off a queue, as the records of a Lambda event. */
  async function receive(queue: QueueName, MaxNumberOfMessages = 10, WaitTimeSeconds = 0) {
    const QueueUrl = deployment.queues[queue];
    const { Messages = [] } = await sqs.send(
      new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages, WaitTimeSeconds }),
    );
    for (const { ReceiptHandle } of Messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    return Messages.map(({ MessageId, Body }) => ({ messageId: MessageId!, body: Body! }));
  }

  async function stop() {
    gateway.close();
    standIns.close();
    // Its own `close` would throw at a request that is still under way.
    Server.prototype.close.call(dynamo).closeAllConnections();
    fauxqs.server.closeAllConnections();
    await fauxqs.close();
  }
  return { deployment, gateway, standIns, receive, stop };
}

export type Aws = Awaited<ReturnType<typeof startAws>>;
