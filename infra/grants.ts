import { BROWSER_SECRET, type FunctionName, KEY_PARAMETER } from "../shared/adapters/aws/deployment.ts";

/** The ARNs of all that a function might be granted. */
export interface Resources {
  table: string;
  bucket: string;
  queues: string[];
  /** The path of the parameters. */
  secrets: string;
  firstToken: string;
  renderFunction: string;
  mail: string[];
  sender: string;
}

export interface Statement {
  Effect: "Allow" | "Deny";
  Action: string[];
  Resource: string[];
  Condition?: Record<string, Record<string, string[]>>;
}

type Grant = (resources: Resources) => Statement[];

const TABLE_ACTIONS = ["GetItem", "BatchGetItem", "Query", "PutItem", "DeleteItem", "BatchWriteItem"].map(
  (action) => `dynamodb:${action}`,
);
/** Where the hashes of the tokens are. */
const ACCESS_PARTITION = "access";

const allow = (Action: string[], Resource: string[], Condition?: Statement["Condition"]): Statement => ({
  Effect: "Allow",
  Action,
  Resource,
  Condition,
});

const wholeTable: Grant = ({ table }) => [allow(TABLE_ACTIONS, [table])];

/** A function that parses strangers' pages must not be able to let anyone in. */
const tableButTokens: Grant = ({ table }) => [
  allow(TABLE_ACTIONS, [table]),
  {
    ...allow(TABLE_ACTIONS, [table], { "ForAnyValue:StringEquals": { "dynamodb:LeadingKeys": [ACCESS_PARTITION] } }),
    Effect: "Deny",
  },
];

const partitions =
  (...names: string[]): Grant =>
  ({ table }) => [allow(TABLE_ACTIONS, [table], { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": names } })];

// Without the right to list, S3 answers "forbidden" for an object that is only absent.
const blobs: Grant = ({ bucket }) => [
  allow(["s3:GetObject", "s3:PutObject", "s3:DeleteObject"], [`${bucket}/*`]),
  allow(["s3:ListBucket"], [bucket]),
];

const wakeTasks: Grant = ({ queues }) => [allow(["sqs:SendMessage"], queues)];
const readSecrets: Grant = ({ secrets }) => [allow(["ssm:GetParameter"], [`${secrets}/${KEY_PARAMETER}`])];
const makeKey: Grant = ({ secrets }) => [allow(["ssm:PutParameter"], [`${secrets}/${KEY_PARAMETER}`])];
/** Format 1 kept a parameter for each secret. */
const upgradeSecrets: Grant = ({ secrets }) => [
  allow(["ssm:GetParametersByPath", "ssm:DeleteParameters"], [secrets, `${secrets}/*`]),
];
const readFirstToken: Grant = ({ firstToken }) => [allow(["secretsmanager:GetSecretValue"], [firstToken])];
const renderPages: Grant = ({ renderFunction }) => [allow(["lambda:InvokeFunction"], [renderFunction])];
const readBrowserSecret: Grant = ({ secrets }) => [allow(["ssm:GetParameter"], [`${secrets}/${BROWSER_SECRET}`])];
const sendMail: Grant = ({ mail, sender }) => [
  allow(["ses:SendEmail"], mail, { StringEquals: { "ses:FromAddress": [sender] } }),
];

const GRANTS: Record<FunctionName, Grant[]> = {
  crawl: [tableButTokens, blobs, wakeTasks, readSecrets, renderPages],
  index: [tableButTokens, blobs, wakeTasks],
  check: [tableButTokens, blobs, wakeTasks, readSecrets, renderPages],
  notify: [tableButTokens, blobs, wakeTasks, readSecrets, sendMail],
  job: [tableButTokens, blobs, wakeTasks, readSecrets, makeKey, upgradeSecrets, sendMail, renderPages],
  tick: [partitions("store", "tick", "due", "task/*"), wakeTasks],
  bounce: [partitions("store", "alert", "alert/receipt")],
  api: [wholeTable, blobs, wakeTasks, readSecrets, makeKey, readFirstToken],
  // It runs strangers' scripts, so it has only what keeps it polite: the hosts' pace and their robots.txt.
  render: [partitions("host", "robots"), readBrowserSecret],
};

export const grantsOf = (name: FunctionName, resources: Resources): Statement[] =>
  GRANTS[name].flatMap((grant) => grant(resources));
