import { readRecord, writeRecord } from "../../ports/records.ts";
import type { Secrets } from "../../ports/secrets.ts";
import type { Key, Table } from "../../ports/table.ts";

const keyOf = (name: string): Key => ({ pk: "secret", sk: name });

/** Secrets in a partition of their own. The store's own access rights are what protects them. */
export function tableSecrets(table: Table): Secrets {
  return {
    get: (name) => readRecord<string>(table, keyOf(name)),
    set: (name, value) => writeRecord(table, keyOf(name), value),
    delete: (name) => table.delete([keyOf(name)]),
  };
}
