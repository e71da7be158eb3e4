export type RefusalKind =
  "invalid" | "unauthorized" | "forbidden" | "not-found" | "conflict" | "too-large" | "too-fast";

/** Input that Vortal will not take. Its message is shown to the user as it is, so it names the cause and the fix. */
export class Refusal extends Error {
  readonly kind: RefusalKind;

  constructor(message: string, kind: RefusalKind = "invalid") {
    super(message);
    this.kind = kind;
  }
}

export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** For quoting an address that could not be parsed, where a password may be anything before the last "@". */
export const maskLogin = (text: string): string => text.replace(/^(\w+:\/\/)?.*@/s, "$1***@");
