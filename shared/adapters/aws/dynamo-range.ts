import type { QueryCommandInput } from "@aws-sdk/client-dynamodb";
import { MAX_KEY_BYTES, type Range } from "../../ports/table.ts";

/* A key condition cannot leave out one of two ends, nor name an end longer than a key. So it asks for a little more. */

const precedes = (a: string, b: string): boolean => Buffer.compare(Buffer.from(a), Buffer.from(b)) < 0;

const clipped = (end: string): string =>
  end.slice(0, new TextEncoder().encodeInto(end, new Uint8Array(MAX_KEY_BYTES)).read);

/** DynamoDB refuses such a range, where the port gives no items. */
export const isEmpty = ({ from = "", before, limit }: Range): boolean =>
  limit === 0 || (before !== undefined && !precedes(from, before));

export const contains = ({ from = "", before }: Range, sk: string): boolean =>
  !precedes(sk, from) && (before === undefined || precedes(sk, before));

export function keyCondition(pk: string, { from, before }: Range): Partial<QueryCommandInput> {
  const within = from && before ? "sk BETWEEN :from AND :to" : from ? "sk >= :from" : before && "sk <= :to";
  return {
    KeyConditionExpression: within ? `pk = :pk AND ${within}` : "pk = :pk",
    ExpressionAttributeValues: {
      ":pk": { S: pk },
      ...(from && { ":from": { S: clipped(from) } }),
      ...(before && { ":to": { S: clipped(before) } }),
    },
  };
}
