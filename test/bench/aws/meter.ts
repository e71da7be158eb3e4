import type { SegmentInfo } from "../../../shared/index/manifest.ts";
import type { Aws } from "../../support/aws.ts";
import type { AwsReply } from "../../support/aws-gateway.ts";
import type { AwsCall } from "../../support/aws-roles.ts";
import { PUT_IN_WRITE_UNITS, usageOf } from "./prices.ts";

const isSegment = (name: string) => name.includes("/segment-");
const purposeOf = (name: string) => (isSegment(name) ? "segments" : /^task\/[\w.]+|^[a-z]+/.exec(name)![0]);

/** Counts what the functions ask of AWS. Table units are dynalite's own count. */
export class Meter {
  usage = usageOf(() => 0);
  /** Write units by what they were for, with a PUT counted at its price. */
  readonly writes = new Map<string, number>();
  /** Every segment that went live, and the write units of its table items. */
  readonly segments = new Map<string, SegmentInfo>();
  readonly blockUnits = new Map<string, number>();

  constructor({ gateway }: Aws) {
    gateway.intercept = async (call, forward) => {
      if (!call.caller) return forward();
      if (call.service !== "dynamodb") {
        this.#countRequest(call);
        return forward();
      }
      const request = JSON.parse(call.body.toString());
      const reply = await forward(JSON.stringify({ ...request, ReturnConsumedCapacity: "TOTAL" }));
      this.#countUnits(call, request, reply);
      return reply;
    };
  }

  /** What was used since the last call. */
  take() {
    const { usage } = this;
    this.usage = usageOf(() => 0);
    return usage;
  }

  #spend(purpose: string, units: number) {
    this.writes.set(purpose, (this.writes.get(purpose) ?? 0) + units);
  }

  #countRequest({ action, resource }: AwsCall) {
    if (action === "sqs:SendMessage") this.usage.sqsRequests++;
    if (action === "s3:GetObject") this.usage.s3Gets++;
    if (action !== "s3:PutObject" && action !== "s3:ListBucket") return;
    this.usage.s3Puts++;
    this.#spend(isSegment(resource) ? "segments" : "other S3 objects", PUT_IN_WRITE_UNITS);
  }

  #countUnits({ action, context, body }: AwsCall, request, reply: AwsReply) {
    const consumed = [JSON.parse(reply.body.toString()).ConsumedCapacity ?? []].flat();
    // A failed condition is billed too, but reports nothing.
    const units = consumed[0]?.CapacityUnits ?? Math.ceil(body.length / 1024);
    if (/Get|Query/.test(action)) {
      this.usage.readUnits += units;
      return;
    }
    const [partition] = context["dynamodb:LeadingKeys"];
    this.usage.writeUnits += units;
    this.#spend(purposeOf(partition), units);
    if (isSegment(partition) && body.includes("PutRequest"))
      this.blockUnits.set(partition, (this.blockUnits.get(partition) ?? 0) + units);
    if (partition === "task/index.writer" && request.Item) {
      const { state } = JSON.parse(Buffer.from(request.Item.d.B, "base64").toString());
      for (const segment of state?.segments ?? []) this.segments.set(segment.blob, segment);
    }
  }
}
