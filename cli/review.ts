import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Proposal, TermList } from "../shared/mining/proposal.ts";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";
import type { Context } from "./context.ts";

export type Draft = { name: string; description?: string; seeds: string[] } & Record<TermList, string[]>;

export interface ReviewOptions {
  output?: string;
}

/** Refuses before the work is done, not after: the file may hold an earlier review. */
export function checkWritable({ output }: ReviewOptions): void {
  if (output && existsSync(output)) throw new Refusal(`${output} exists already. Name a new file, or remove it first.`);
}

/** A topic file with the proposed terms after the topic's own, each with its reason as a comment. */
async function topicFile(draft: Draft, proposals: Proposal[]): Promise<string> {
  const { Document } = await import("yaml");
  const file = new Document(draft);
  file.commentBefore = [
    " Review the proposed terms: delete the wrong ones, and move the most important up.",
    " One defining term is enough to put a page on topic. Then run: vortal crawl FILE",
  ].join("\n");
  for (const { term, list, reason } of proposals) {
    file.addIn([list], Object.assign(file.createNode(term), { comment: ` ${reason.replace(/\s+/g, " ")}` }));
  }
  return file.toString({ lineWidth: 0 });
}

/** Hands proposed terms to the user. Nothing is saved until they crawl the file. */
export async function review(
  { out }: Context,
  draft: Draft,
  proposals: Proposal[],
  { output }: ReviewOptions,
): Promise<void> {
  const text = await topicFile(draft, proposals);
  if (out.json) for (const proposal of proposals) out.result(proposal, String);
  else if (!output) out.result(text.trimEnd(), String);
  if (!output) return;
  await writeFile(output, text, { flag: "wx" }).catch((error: unknown) => {
    throw new Refusal(`${output} could not be written: ${reasonOf(error)}`);
  });
  out.note(`Wrote ${proposals.length} proposed terms to ${output}. Review them, then run: vortal crawl ${output}`);
}
