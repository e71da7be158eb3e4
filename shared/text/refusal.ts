export type RefusalKind =
  "invalid" | "unauthorized" | "forbidden" | "not-found" | "conflict" | "too-large" | "too-fast";

/** What is wrong with one field of a request, so that a client can say so in its own terms. */
export interface FieldFault {
  /** Its keys and places from 0, joined by dots, such as "crawl.maxPages" or "seeds.2". */
  field: string;
  cause: string;
}

/** Input that Vortal will not take. Its message is shown to the user as it is, so it names the cause and the fix. */
export class Refusal extends Error {
  readonly kind: RefusalKind;
  readonly faults: FieldFault[] = [];

  constructor(message: string, kind: RefusalKind = "invalid") {
    super(message);
    this.kind = kind;
  }

  /** Names a field at fault. Give a `cause` where the message speaks of keys, files or commands. */
  at(field: string | PropertyKey[], cause = this.message): this {
    this.faults.push({ field: [field].flat().join("."), cause });
    return this;
  }
}

/** Runs a check of one field, and names that field in its refusal. */
export async function checkField<T>(field: string, check: () => T | Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    throw error instanceof Refusal ? error.at(field) : error;
  }
}

/** OpenSSL puts its reason among codes and the names of its source files. */
const OPENSSL_REASON = /:SSL routines:[^:]*:([^:]+)/;
const NOT_TLS = /wrong version number|packet length too long/;

export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return reasonOf(error.errors[0]);
  const message = error instanceof Error ? error.message : String(error);
  const reason = OPENSSL_REASON.exec(message)?.[1];
  if (!reason) return message;
  return NOT_TLS.test(reason) ? "the server does not use TLS on this port" : `no secure connection was made: ${reason}`;
}

/** For quoting an address that could not be parsed, where a password may be anything before the last "@". */
export const maskLogin = (text: string): string => text.replace(/^(\w+:\/\/)?.*@/s, "$1***@");
