import { randomUUID } from "node:crypto";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { awsPlatform } from "../../shared/adapters/aws/platform.ts";
import { MailRejected } from "../../shared/ports/mailer.ts";
import type { Message } from "../../shared/ports/queue.ts";
import { decode, entryOf, listRecords, readRecord, updateRecord } from "../../shared/ports/records.ts";
import { startAws } from "../support/aws.ts";
import type { Interceptor } from "../support/aws-gateway.ts";
import { collect } from "../support/vortal.ts";
import { blobsContract } from "./blobs.ts";
import { messageOf, queueContract } from "./queue.ts";
import { tableContract } from "./table.ts";

const aws = await startAws();
const { table, blobs, queue, mailer } = awsPlatform(aws.deployment, "job", () => {});
const healthy = aws.gateway.intercept;
afterAll(aws.stop);
afterEach(() => {
  aws.gateway.intercept = healthy;
});

/** Lets `fault` handle the next calls of one kind. */
function upset(action: string, times: number, fault: Interceptor) {
  let left = times;
  aws.gateway.intercept = (call, forward) => (call.action === action && left-- > 0 ? fault(call, forward) : forward());
}

const reply = (body: object, status = 200) => ({ status, body: JSON.stringify(body) });
const newKey = () => ({ pk: randomUUID(), sk: "a" });

function inbox() {
  const delivered: Message[] = [];
  return async () => {
    for (const name of ["job", "check"] as const)
      delivered.push(...(await aws.receive(name)).map(({ body }) => JSON.parse(body)));
    return delivered;
  };
}

describe("DynamoDB", () => {
  tableContract(() => table);

  test("items that a batch left unprocessed are written and read in the end", async () => {
    const pk = randomUUID();
    const entries = [0, 1, 2, 3].map((i) => entryOf({ pk, sk: String(i) }, i));
    upset("dynamodb:BatchWriteItem", 3, async ({ body }, forward) => {
      const [first, ...rest] = JSON.parse(body.toString()).RequestItems.vortal;
      await forward(JSON.stringify({ RequestItems: { vortal: [first] } }));
      return reply({ UnprocessedItems: { vortal: rest } });
    });
    await table.put(entries);
    upset("dynamodb:BatchGetItem", 2, async ({ body }) =>
      reply({ UnprocessedKeys: JSON.parse(body.toString()).RequestItems }),
    );
    expect((await table.getMany(entries)).map((item) => decode(item!.value))).toEqual([0, 1, 2, 3]);
  });

  test("a throttled write is repeated, and still loses to a writer that came first", async () => {
    const key = newKey();
    const throttle = () => upset("dynamodb:PutItem", 1, async () => reply({ __type: "ThrottlingException" }, 400));
    throttle();
    expect(await table.swap(key, Buffer.from("1"), undefined)).toBeDefined();
    throttle();
    expect(await table.swap(key, Buffer.from("2"), undefined)).toBeUndefined();
  });

  test.each([0, 2])("an update whose reply is lost counts once, with %i others just after it", async (others) => {
    const key = newKey();
    const increment = () => updateRecord<number>(table, key, (count = 0) => count + 1);
    upset("dynamodb:PutItem", 1, async (_, forward) => {
      await forward();
      for (let other = 0; other < others; other++) await increment();
      return undefined;
    });
    await increment();
    expect(await readRecord(table, key)).toBe(1 + others);
  });

  test("a delete whose reply is lost is known to have succeeded", async () => {
    const key = newKey();
    const version = await table.swap(key, Buffer.from("1"), undefined);
    upset("dynamodb:DeleteItem", 1, (_, forward) => forward().then(() => undefined));
    expect(await table.swap(key, undefined, version)).toBeDefined();
  });

  test("a key may come twice in a put, and a range may start past the longest key", async () => {
    const [pk, longest] = [randomUUID(), "k".repeat(1024)];
    await table.put([entryOf({ pk, sk: longest }, 1), entryOf({ pk, sk: "z" }, 2), entryOf({ pk, sk: "z" }, 3)]);
    expect(await listRecords(table, pk, { from: `${longest}\u0001`, limit: 1 })).toEqual([3]);
  });
});

describe("S3", () => {
  blobsContract(() => blobs);

  test("a listing goes on past its first page", async () => {
    const pages = [
      "<Contents><Key>f/1</Key><LastModified>2026-01-01T00:00:00Z</LastModified></Contents><NextContinuationToken>t</NextContinuationToken>",
      "<Contents><Key>f/2</Key><LastModified>2026-01-01T00:00:00Z</LastModified></Contents>",
    ];
    upset("s3:ListBucket", 2, async () => ({
      status: 200,
      body: `<ListBucketResult>${pages.shift()}</ListBucketResult>`,
    }));
    expect((await collect(blobs.list("f/"))).map(({ key }) => key)).toEqual(["f/1", "f/2"]);
  });

  test("a key that a delete passed over is deleted again, unless the fault will last", async () => {
    const passOver = (code: string) =>
      upset("s3:DeleteObject", 1, async () => ({
        status: 200,
        body: `<DeleteResult><Error><Key>d/1</Key><Code>${code}</Code><Message>${code}</Message></Error></DeleteResult>`,
      }));
    await blobs.put("d/1", Buffer.from("x"));
    passOver("AccessDenied");
    await expect(blobs.delete(["d/1"])).rejects.toThrow("S3 did not delete d/1: AccessDenied");
    passOver("SlowDown");
    await blobs.delete(["d/1"]);
    expect(await blobs.get("d/1")).toBeUndefined();
  });
});

describe("SQS", () => {
  queueContract(() => ({ queue, delivered: inbox() }));

  test("a message that its batch dropped is sent again", async () => {
    const message = messageOf("dropped");
    upset("sqs:SendMessage", 1, async () =>
      reply({ Successful: [], Failed: [{ Id: "0", SenderFault: false, Code: "InternalError" }] }),
    );
    await queue.send([message]);
    expect(await inbox()()).toEqual([message]);
  });
});

test("SES's refusal of a mail is told apart from its sandbox", async () => {
  async function refusal(message: string) {
    const body = `<ErrorResponse><Error><Code>MessageRejected</Code><Message>${message}</Message></Error></ErrorResponse>`;
    upset("ses:SendEmail", 1, async () => ({ status: 400, body }));
    return mailer
      .send({ from: "alerts@example.org", to: "me@example.org", subject: "", text: "", html: "" })
      .catch((error) => error);
  }
  expect(await refusal("Message contains a virus.")).toBeInstanceOf(MailRejected);
  const sandboxed = await refusal("Email address is not verified");
  expect([sandboxed instanceof MailRejected, sandboxed.message]).toEqual([false, expect.stringContaining("sandbox")]);
});
