export type TermList = "defining" | "positive" | "negative";
export type TermLists = Record<TermList, string[]>;

/** A term for the user to accept or reject. Proposals come list by list, the most important first. */
export interface Proposal {
  term: string;
  list: TermList;
  /** From 0 to 1: a mined term's strength beside the best of its sign, or any other's closeness to the topic. */
  score: number;
  /** What speaks for it, in words. */
  reason: string;
  /** How many pages of each set hold it. */
  counts: Partial<Record<"relevant" | "irrelevant" | "control" | "all", { holding: number; of: number }>>;
  /** For an expansion or a relative: the topic's term that it is closest to. */
  near?: string;
}
