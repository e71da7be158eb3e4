import * as z from "zod";
import { clip } from "../text/clip.ts";

export const alertSchema = z.object({
  id: z.string().describe("The same on every retry"),
  at: z.number().int().min(0),
  source: z.object({ kind: z.enum(["watch", "price", "search"]), name: z.string(), topic: z.string().optional() }),
  subject: z.string(),
  message: z.string(),
  url: z.string().optional(),
  changes: z.array(z.object({ label: z.string(), old: z.string().nullable(), new: z.string().nullable() })).optional(),
  difference: z.array(z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() })).optional(),
  items: z.array(z.object({ title: z.string(), url: z.string().optional(), detail: z.string().optional() })).optional(),
  notify: z.array(z.string()).describe("Mail addresses and names of webhooks. Empty means the default recipients."),
  shortened: z.boolean().optional().describe("Part of it was too long to keep"),
});

/** A finished message. Every text in it may come from a page, and is never taken as markup. */
export type Alert = z.output<typeof alertSchema>;

/** Three lists of this size and the texts still fit one item of the table. */
const LIST_BYTES = 64 * 1024;
const TEXT_LENGTH = 4000;
const SUBJECT_LENGTH = 200;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** The alert cut to a size that can be stored and sent. */
export function bounded(alert: Alert): Alert {
  let { shortened } = alert;
  const clipTexts = (_: string, value: unknown): unknown => {
    if (typeof value !== "string" || value.length <= TEXT_LENGTH) return value;
    shortened = true;
    return clip(value, TEXT_LENGTH);
  };
  const head = <Entry>(entries: Entry[] | undefined): Entry[] | undefined => {
    if (!entries) return undefined;
    const kept: Entry[] = [];
    let bytes = 0;
    for (const entry of entries) {
      const json = JSON.stringify(entry, clipTexts);
      bytes += Buffer.byteLength(json);
      if (bytes > LIST_BYTES) break;
      kept.push(JSON.parse(json));
    }
    if (kept.length < entries.length) shortened = true;
    return kept;
  };
  const lists = { changes: head(alert.changes), difference: head(alert.difference), items: head(alert.items) };
  const subject = clip(oneLine(alert.subject), SUBJECT_LENGTH);
  return { ...alert, ...lists, subject, message: clip(alert.message, TEXT_LENGTH), shortened };
}
