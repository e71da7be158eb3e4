import {
  DeleteObjectsCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import type { Blobs } from "../../ports/blobs.ts";
import { inBatches } from "./batches.ts";
import { absentOn, type ClientOptions } from "./client-options.ts";

const DELETES_A_BATCH = 1000;
const PASSING_FAULTS = new Set(["InternalError", "ServiceUnavailable", "SlowDown"]);

export function s3Blobs(Bucket: string, options: ClientOptions): Blobs {
  // An emulator has no host name for each bucket.
  const client = new S3Client({ ...options, forcePathStyle: process.env.AWS_ENDPOINT_URL !== undefined });
  return {
    async put(Key, Body) {
      await client.send(new PutObjectCommand({ Bucket, Key, Body }));
    },

    async get(Key, range) {
      // HTTP has no way to ask for no bytes.
      if (range?.length === 0) return Buffer.alloc(0);
      const Range = range && `bytes=${range.offset}-${range.offset + range.length - 1}`;
      const reply = await client.send(new GetObjectCommand({ Bucket, Key, Range })).catch(absentOn("NoSuchKey"));
      return reply && Buffer.from(await reply.Body!.transformToByteArray());
    },

    delete: (keys) =>
      inBatches(keys, DELETES_A_BATCH, async (batch) => {
        const Delete = { Objects: batch.map((Key) => ({ Key })), Quiet: true };
        const { Errors = [] } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }));
        const lasting = Errors.find(({ Code }) => !PASSING_FAULTS.has(Code!));
        if (lasting) throw new Error(`S3 did not delete ${lasting.Key}: ${lasting.Message}`);
        return Errors.map(({ Key }) => Key!);
      }),

    async *list(Prefix) {
      let ContinuationToken: string | undefined;
      do {
        const page = await client.send(new ListObjectsV2Command({ Bucket, Prefix, ContinuationToken }));
        for (const { Key, Size, LastModified } of page.Contents ?? []) {
          yield { key: Key!, size: Size!, writtenAt: LastModified!.getTime() };
        }
        ContinuationToken = page.NextContinuationToken;
      } while (ContinuationToken);
    },
  };
}
