import { Duration, Stack } from "aws-cdk-lib";
import type { RestApi } from "aws-cdk-lib/aws-apigateway";
import { AlarmStatusWidget, Dashboard, GraphWidget, type IMetric, Metric } from "aws-cdk-lib/aws-cloudwatch";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { METRIC_NAMESPACE, type MetricName } from "../shared/adapters/aws/telemetry.ts";
import type { Alarms } from "./alarms.ts";
import type { Handler } from "./handler.ts";
import type { Worker } from "./worker.ts";

export interface Watched {
  table: ITable;
  gateway: RestApi;
  handlers: Handler[];
  workers: Worker[];
}

const HOURLY = { period: Duration.hours(1), statistic: "Sum" };

/** The alarms that concern the whole deployment, and its dashboard. */
export function monitor(alarms: Alarms, { table, gateway, handlers, workers }: Watched): void {
  const stack = Stack.of(alarms);
  const own = (metricName: MetricName, statistic: string): Metric =>
    new Metric({ namespace: METRIC_NAMESPACE, metricName, statistic, dimensionsMap: { Deployment: stack.stackName } });
  const crawl = handlers.find(({ name }) => name === "crawl")!.function;

  alarms.add("errors", own("LoggedErrors", "Sum"));
  for (const { name, function: lambda } of handlers) alarms.add("crashes", lambda.metricErrors(), name);
  alarms.add("stalled-tick", own("DueTasks", "SampleCount"));
  alarms.add("runaway-crawl", crawl.metricDuration(HOURLY));
  alarms.add("runaway-writes", table.metricConsumedWriteCapacityUnits(HOURLY));
  alarms.add("request-flood", gateway.metricCount(HOURLY));

  const graph = (title: string, left: IMetric[]): GraphWidget => new GraphWidget({ title, left, width: 8 });
  const ofEach = (metric: (lambda: IFunction) => Metric): Metric[] =>
    handlers.map(({ name, function: lambda }) => metric(lambda).with({ label: name }));
  new Dashboard(stack, "Dashboard", {
    widgets: [
      [new AlarmStatusWidget({ alarms: alarms.all, width: 24 })],
      [
        graph("Requests", [gateway.metricCount(), gateway.metricClientError(), gateway.metricServerError()]),
        graph(
          "Reply time (ms)",
          ["p50", "p99"].map((statistic) => gateway.metricLatency({ statistic, label: statistic })),
        ),
        graph("Table units", [table.metricConsumedWriteCapacityUnits(), table.metricConsumedReadCapacityUnits()]),
      ],
      [
        graph(
          "Time at work (ms)",
          ofEach((lambda) => lambda.metricDuration({ statistic: "Sum" })),
        ),
        graph("Errors", [own("LoggedErrors", "Sum"), ...ofEach((lambda) => lambda.metricErrors())]),
        graph(
          "Throttled by the Lambda quota",
          ofEach((lambda) => lambda.metricThrottles()),
        ),
      ],
      [
        graph("Tasks due at a tick", [own("DueTasks", "Maximum")]),
        graph(
          "Oldest message (s)",
          workers.map(({ name, queue }) => queue.metricApproximateAgeOfOldestMessage({ label: name })),
        ),
      ],
    ],
  });
}
