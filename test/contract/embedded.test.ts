import { describe } from "vitest";
import { startVortal } from "../support/vortal.ts";
import { blobsContract } from "./blobs.ts";
import { tableContract } from "./table.ts";

describe("LMDB", () => tableContract(() => startVortal().platform.table));
describe("files", () => blobsContract(() => startVortal().platform.blobs));
