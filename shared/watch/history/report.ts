import type { DifferencePart } from "../compare/difference.ts";
import type { ShownItem } from "../items/item.ts";

export interface Outcome {
  /** As written, or null for the threshold, which applies where there are no rules. */
  rule: string | null;
  fired: boolean;
  why: string;
}

export interface Notice {
  rule: string | null;
  message: string;
  /** The items that it is about. The history keeps as many as fit. */
  items?: ShownItem[];
  /** How those items were edited. */
  difference?: DifferencePart[];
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

/** For the items of all of a report's alerts. With its other parts, an entry of the history then fits one record. */
const ITEM_BYTES = 60 * 1024;

/** A report that can be stored. Of more items than fit, the details go first, and then the last items. */
export function fitted<Kind extends Pick<Report, "alerts">>(report: Kind, bytes = ITEM_BYTES): Kind {
  const room = bytes / report.alerts.filter(({ items }) => items).length;
  const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
  const alerts = report.alerts.map((alert) => {
    if (!alert.items || sizeOf([alert.items, alert.difference]) <= room) return alert;
    let left = room;
    const items = alert.items.flatMap(({ title, url }) => {
      left -= sizeOf({ title, url }) + 1;
      return left >= 0 ? { title, url } : [];
    });
    const rest = items.length < alert.items.length ? ` (the first ${items.length} are listed)` : "";
    return { ...alert, message: alert.message + rest, items, difference: undefined };
  });
  return { ...report, alerts };
}
