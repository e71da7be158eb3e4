import { hashText } from "./hash.ts";
import { Refusal } from "./refusal.ts";

/** Names one state of something that users edit. What does not exist has the revision "new". */
export const revisionOf = (saved: unknown): string => (saved ? hashText(JSON.stringify(saved)).toString(36) : "new");

/**
 * Refuses a save that began from another revision. One that names none replaces whatever is there.
 * Call it inside `updateRecord`, so that no other save can come between the check and the write.
 */
export function requireRevision(expected: string | undefined, saved: unknown, what: string): void {
  if (expected === undefined || expected === revisionOf(saved)) return;
  if (expected === "new") throw new Refusal(`The ${what} exists already. Choose another name.`, "conflict").at("name");
  const happened = saved ? "changed" : "removed";
  throw new Refusal(`Nothing was saved: someone has ${happened} the ${what} since you opened it.`, "conflict");
}
