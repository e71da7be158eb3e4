import { Stack } from "aws-cdk-lib";
import { CfnBudget } from "aws-cdk-lib/aws-budgets";
import {
  Alarm,
  ComparisonOperator,
  type CreateAlarmOptions,
  type IMetric,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { hasService, whereAvailable } from "./regions.ts";
import type { Settings } from "./settings.ts";

type Rule = Pick<CreateAlarmOptions, "threshold" | "comparisonOperator" | "treatMissingData"> & {
  periods?: number;
  means: string;
};

/** Each has a line in docs/runbook.md. Thresholds are for one period of the alarm's metric. */
const RULES = {
  "dead-letters": { threshold: 1, means: "A message could not be served five times running." },
  errors: { threshold: 1, periods: 3, means: "Errors have been logged for a quarter of an hour." },
  crashes: { threshold: 1, means: "A function ran out of time or memory, or could not start." },
  "stalled-tick": {
    threshold: 1,
    periods: 2,
    comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
    treatMissingData: TreatMissingData.BREACHING,
    means: "No tick has finished for ten minutes, so no watch is being checked.",
  },
  "runaway-crawl": { threshold: 30 * 60_000, periods: 12, means: "Crawling has gone on for twelve hours." },
  "runaway-writes": { threshold: 2_000_000, means: "The table took two million write units in an hour." },
  "request-flood": { threshold: 10_000, periods: 2, means: "The API took 10,000 requests an hour for two hours." },
} satisfies Record<string, Rule>;

/** All that reaches the operator by mail: alarms and the budget. */
export class Alarms extends Construct {
  readonly all: Alarm[] = [];
  readonly #name: string;
  readonly #topic: Topic;

  constructor(scope: Construct, settings: Settings) {
    super(scope, "Alarms");
    this.#name = settings.name;
    this.#topic = new Topic(this, "Topic", { enforceSSL: true });
    this.#topic.addSubscription(new EmailSubscription(settings.operator));
    // Enforcing SSL replaces the topic's default policy, which is what let CloudWatch publish.
    const ownAccount = { StringEquals: { "aws:SourceAccount": Stack.of(this).account } };
    this.#topic.grantPublish(new ServicePrincipal("cloudwatch.amazonaws.com").withConditions(ownAccount));
    // The emulators have no budgets.
    if (!settings.local && hasService("Budgets", process.env.CDK_DEFAULT_REGION)) this.#addBudget(settings);
  }

  add(kind: keyof typeof RULES, metric: IMetric, subject?: string): void {
    const { periods = 1, means, ...rule }: Rule = RULES[kind];
    const name = subject ? `${kind}-${subject}` : kind;
    const alarm = new Alarm(this, name, {
      alarmName: `${this.#name}-${name}`,
      alarmDescription: `${means} See "${kind}" in docs/runbook.md.`,
      metric,
      evaluationPeriods: periods,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...rule,
    });
    alarm.addAlarmAction(new SnsAction(this.#topic));
    this.all.push(alarm);
  }

  #addBudget({ budget, operator }: Settings): void {
    const alert = (notificationType: string, threshold: number): CfnBudget.NotificationWithSubscribersProperty => ({
      notification: { notificationType, threshold, comparisonOperator: "GREATER_THAN", thresholdType: "PERCENTAGE" },
      subscribers: [{ subscriptionType: "EMAIL", address: operator }],
    });
    whereAvailable(this, "Budgets");
    new CfnBudget(this, "Budget", {
      budget: { budgetType: "COST", timeUnit: "MONTHLY", budgetLimit: { amount: budget, unit: "USD" } },
      notificationsWithSubscribers: [alert("ACTUAL", 80), alert("FORECASTED", 100)],
    });
  }
}
