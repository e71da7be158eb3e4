import { randomBytes } from "node:crypto";
import {
  type AttributeValue,
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  type WriteRequest,
} from "@aws-sdk/client-dynamodb";
import {
  assertStorable,
  type Entry,
  type Item,
  type ItemPage,
  type Key,
  type Range,
  type Table,
} from "../../ports/table.ts";
import { inBatches } from "./batches.ts";
import type { ClientOptions } from "./client-options.ts";
import { contains, isEmpty, keyCondition } from "./dynamo-range.ts";

type Attributes = Record<string, AttributeValue>;

const WRITES_A_BATCH = 25;
const READS_A_BATCH = 100;
/** A version is its own stamp and those of the swaps before it, up to this many. */
const STAMPS_KEPT = 4;

const newStamp = (): string => randomBytes(8).toString("base64url");
const stampsOf = (version: string | undefined): string[] => version?.split(".") ?? [];

const keyOf = ({ pk, sk }: Key): Attributes => ({ pk: { S: pk }, sk: { S: sk } });
// Attribute names are billed with every write, hence the single letters.
const attributesOf = (entry: Entry, version: string): Attributes => ({
  ...keyOf(entry),
  d: { B: entry.value },
  v: { S: version },
});
const itemOf = ({ pk, sk, d, v }: Attributes): Item => ({ pk: pk!.S!, sk: sk!.S!, value: d!.B!, version: v!.S! });

const nameOf = ({ pk, sk }: Key): string => JSON.stringify([pk, sk]);
/** A batch may not name a key twice. The last stands. */
const distinct = <T extends Key>(keys: T[]): T[] => [...new Map(keys.map((key) => [nameOf(key), key])).values()];

export class DynamoTable implements Table {
  readonly #client: DynamoDBClient;
  readonly #name: string;

  constructor(name: string, options: ClientOptions) {
    this.#client = new DynamoDBClient(options);
    this.#name = name;
  }

  async get(key: Key): Promise<Item | undefined> {
    const { Item } = await this.#client.send(
      new GetItemCommand({ TableName: this.#name, Key: keyOf(key), ConsistentRead: true }),
    );
    return Item && itemOf(Item);
  }

  async getMany(keys: Key[]): Promise<(Item | undefined)[]> {
    const found = new Map<string, Item>();
    await inBatches(distinct(keys).map(keyOf), READS_A_BATCH, async (Keys) => {
      const RequestItems = { [this.#name]: { Keys, ConsistentRead: true } };
      const { Responses, UnprocessedKeys } = await this.#client.send(new BatchGetItemCommand({ RequestItems }));
      for (const item of Responses?.[this.#name]?.map(itemOf) ?? []) found.set(nameOf(item), item);
      return UnprocessedKeys?.[this.#name]?.Keys ?? [];
    });
    return keys.map((key) => found.get(nameOf(key)));
  }

  async put(entries: Entry[]): Promise<void> {
    for (const entry of entries) assertStorable(entry, entry.value);
    await this.#write(distinct(entries).map((entry) => ({ PutRequest: { Item: attributesOf(entry, newStamp()) } })));
  }

  delete(keys: Key[]): Promise<void> {
    return this.#write(distinct(keys).map((key) => ({ DeleteRequest: { Key: keyOf(key) } })));
  }

  async swap(key: Key, value: Uint8Array | undefined, expected: string | undefined): Promise<string | undefined> {
    assertStorable(key, value);
    const stamp = newStamp();
    const version = [stamp, ...stampsOf(expected)].slice(0, STAMPS_KEPT).join(".");
    const request = {
      TableName: this.#name,
      ConditionExpression: expected ? "v = :expected" : "attribute_not_exists(pk)",
      ExpressionAttributeValues: expected ? { ":expected": { S: expected } } : undefined,
    };
    try {
      if (value)
        await this.#client.send(new PutItemCommand({ ...request, Item: attributesOf({ ...key, value }, version) }));
      else await this.#client.send(new DeleteItemCommand({ ...request, Key: keyOf(key) }));
      return version;
    } catch (error) {
      if (!(error instanceof ConditionalCheckFailedException)) throw error;
      if (error.$metadata.attempts === 1) return undefined;
      // The SDK repeats a write whose reply was lost, and the repeat then fails against the write's own result.
      const item = await this.get(key);
      const landed = value ? stampsOf(item?.version).includes(stamp) : !item;
      return landed ? version : undefined;
    }
  }

  async query(pk: string, range: Range = {}): Promise<ItemPage> {
    if (isEmpty(range)) return { items: [], more: false };
    const items: Item[] = [];
    for (let start: Attributes | undefined; ; ) {
      const { Items = [], LastEvaluatedKey } = await this.#client.send(
        new QueryCommand({
          TableName: this.#name,
          ...keyCondition(pk, range),
          ConsistentRead: true,
          ScanIndexForward: !range.descending,
          Limit: Number.isFinite(range.limit) ? range.limit! - items.length : undefined,
          ExclusiveStartKey: start,
        }),
      );
      const inside = Items.map(itemOf).filter(({ sk }) => contains(range, sk));
      items.push(...inside);
      start = LastEvaluatedKey;
      const isShort = inside.length < Items.length || items.length === 0;
      if (!start || !isShort) return { items, more: start !== undefined };
    }
  }

  #write(requests: WriteRequest[]): Promise<void> {
    return inBatches(requests, WRITES_A_BATCH, async (batch) => {
      const { UnprocessedItems } = await this.#client.send(
        new BatchWriteItemCommand({ RequestItems: { [this.#name]: batch } }),
      );
      return UnprocessedItems?.[this.#name] ?? [];
    });
  }
}
