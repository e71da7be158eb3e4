import type { Log } from "../../ports/platform.ts";

export const METRIC_NAMESPACE = "Vortal";
export type MetricName = "LoggedErrors" | "DueTasks";

/** Log lines as JSON. A metric is a line too, in CloudWatch's embedded format, so it takes no request and no grant. */
export class Telemetry {
  /** Of the invocation under way. */
  requestId: string | undefined;
  readonly #deployment: string;

  constructor(deployment: string) {
    this.#deployment = deployment;
  }

  readonly log: Log = (level, message, fields) => {
    this.#write(level, message, { ...fields, ...(level === "error" && this.#metric("LoggedErrors", 1)) });
  };

  count(name: MetricName, value: number): void {
    this.#write("info", name, this.#metric(name, value));
  }

  #metric(Name: MetricName, value: number): object {
    const definition = {
      Namespace: METRIC_NAMESPACE,
      Dimensions: [["Deployment"]],
      Metrics: [{ Name, Unit: "Count" }],
    };
    return {
      _aws: { Timestamp: Date.now(), CloudWatchMetrics: [definition] },
      Deployment: this.#deployment,
      [Name]: value,
    };
  }

  #write(level: string, message: string, fields: object): void {
    const line = {
      ...fields,
      timestamp: new Date().toISOString(),
      level: level.toUpperCase(),
      requestId: this.requestId,
      message,
    };
    // Lambda wraps what `console` prints, which would hide the metrics.
    process.stdout.write(`${JSON.stringify(line)}\n`);
  }
}
