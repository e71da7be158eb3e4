import { Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import { AttributeType, BillingMode, type ITable, Table } from "aws-cdk-lib/aws-dynamodb";
import { BlockPublicAccess, Bucket, BucketEncryption, type IBucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import type { Settings } from "./settings.ts";

/** As far back as DynamoDB can recover. The table points into the bucket, so deleted objects stay as long. */
const RECOVERY = Duration.days(35);

/** The user's data. It outlives the stack. */
export class Storage extends Construct {
  readonly table: ITable;
  readonly bucket: IBucket;

  constructor(scope: Construct, { table, bucket }: Settings) {
    super(scope, "Storage");
    this.table = table ? Table.fromTableName(this, "Table", table) : this.#newTable();
    this.bucket = bucket ? Bucket.fromBucketName(this, "Bucket", bucket) : this.#newBucket();
  }

  /** DynamoDB encrypts every table at rest. A key of the account's own would be billed by the request. */
  #newTable(): Table {
    return new Table(this, "Table", {
      partitionKey: { name: "pk", type: AttributeType.STRING },
      sortKey: { name: "sk", type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
  }

  #newBucket(): Bucket {
    const bucket = new Bucket(this, "Bucket", {
      encryption: BucketEncryption.S3_MANAGED,
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      enforceSSL: true,
      versioned: true,
      lifecycleRules: [{ noncurrentVersionExpiration: RECOVERY, expiredObjectDeleteMarker: true }],
      removalPolicy: RemovalPolicy.RETAIN,
    });
    Validations.of(bucket).acknowledge({
      id: "AwsSolutions-S1",
      reason: "Only the stack's functions reach the bucket, and they log the requests that they serve.",
    });
    return bucket;
  }
}
