import { Duration } from "aws-cdk-lib";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { QueueName } from "../shared/ports/queue.ts";
import type { Alarms } from "./alarms.ts";
import { type Common, Handler, TURN_TIMEOUT } from "./handler.ts";
import { BATCH_SIZE } from "./sizes.ts";

const PROTECTED = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };

/** A queue with its dead-letter queue, its function and its alarm. */
export class Worker extends Construct {
  readonly name: QueueName;
  readonly queue: Queue;

  constructor(scope: Construct, name: QueueName, stackName: string, alarms: Alarms) {
    super(scope, name);
    this.name = name;
    const deadLetters = new Queue(this, "DeadLetters", {
      ...PROTECTED,
      queueName: `${stackName}-${name}-dead-letters`,
      retentionPeriod: Duration.days(14),
    });
    // Both figures are AWS's advice. A long wait delays nothing, since the tick sends a fresh message each minute.
    this.queue = new Queue(this, "Queue", {
      ...PROTECTED,
      queueName: `${stackName}-${name}`,
      visibilityTimeout: Duration.seconds(6 * TURN_TIMEOUT.toSeconds()),
      deadLetterQueue: { queue: deadLetters, maxReceiveCount: 5 },
    });
    alarms.add("dead-letters", deadLetters.metricApproximateNumberOfMessagesVisible(), name);
  }

  /** A second step, because every function must know every queue. */
  consume(common: Common, maxConcurrency: number): Handler {
    const handler = new Handler(this, this.name, common, TURN_TIMEOUT);
    // The cap is on the event source: reserved concurrency cannot be had under a new account's quota.
    handler.function.addEventSource(
      new SqsEventSource(this.queue, {
        batchSize: BATCH_SIZE[this.name],
        maxConcurrency,
        reportBatchItemFailures: true,
      }),
    );
    return handler;
  }
}
