import type { DifferencePart } from "../compare/difference.ts";

export interface Outcome {
  /** As written, or null for the threshold, which applies where there are no rules. */
  rule: string | null;
  fired: boolean;
  why: string;
}

export interface Notice {
  rule: string | null;
  message: string;
  /** Present if it is about the watch rather than the page. */
  health?: "broken" | "recovered";
}

/** What one check came to. Long texts are clipped. */
export interface Report {
  changed: boolean;
  note?: string;
  /** The values that an edit has given other names, from old to new. */
  renamed?: Record<string, string>;
  changes: { label: string; old: string | null; new: string | null }[];
  difference: DifferencePart[];
  outcomes: Outcome[];
  alerts: Notice[];
  downloaded: boolean;
}

export const NO_CHANGE: Report = {
  changed: false,
  changes: [],
  difference: [],
  outcomes: [],
  alerts: [],
  downloaded: false,
};
