/** DynamoDB's limits, which every adapter enforces so that what works locally works on AWS. */
export const MAX_VALUE_BYTES = 396 * 1024;
export const MAX_KEY_BYTES = 1024;
export const MAX_PAGE_BYTES = 1024 * 1024;

export interface Key {
  pk: string;
  sk: string;
}

export interface Entry extends Key {
  value: Uint8Array;
}

export interface Item extends Entry {
  /** Opaque, and different after every write. */
  version: string;
}

/** Sort keys from `from` up to but excluding `before`, in the order of their UTF-8 bytes. */
export interface Range {
  from?: string;
  before?: string;
  limit?: number;
  descending?: boolean;
}

export interface ItemPage {
  items: Item[];
  /** There may be more in the range, past the last of `items`. */
  more: boolean;
}

/** A sorted key-value store shaped like DynamoDB. Reads are consistent. Only `swap` is atomic. */
export interface Table {
  get(key: Key): Promise<Item | undefined>;
  /** Answers in the order of `keys`. */
  getMany(keys: Key[]): Promise<(Item | undefined)[]>;
  put(entries: Entry[]): Promise<void>;
  delete(keys: Key[]): Promise<void>;
  /**
   * Writes `value` (undefined deletes) only if the item is still at the `expected` version (undefined: absent).
   * Returns the new version, or undefined when another writer came first.
   */
  swap(key: Key, value: Uint8Array | undefined, expected: string | undefined): Promise<string | undefined>;
  query(pk: string, range?: Range): Promise<ItemPage>;
}

export function assertStorable({ pk, sk }: Key, value: Uint8Array | undefined): void {
  for (const part of [pk, sk]) {
    if (!part || Buffer.byteLength(part) > MAX_KEY_BYTES) {
      throw new Error(`A table key takes 1 to ${MAX_KEY_BYTES} bytes, unlike "${part.slice(0, 80)}"`);
    }
  }
  if (value && value.length > MAX_VALUE_BYTES) {
    throw new Error(`The item ${pk} ${sk} has ${value.length} bytes; the limit is ${MAX_VALUE_BYTES}`);
  }
}
