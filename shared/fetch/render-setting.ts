import type * as z from "zod";
import { choiceSchema } from "../text/schema.ts";
import type { BrowserStep } from "./browser-steps.ts";

export const renderSchema = choiceSchema("auto", "always", "never").describe(
  "When to run a page's scripts. With auto, only where the page needs them.",
);

export type Render = z.output<typeof renderSchema>;

export interface RenderOptions {
  /** `always` gives the page that its scripts make. `auto` is decided by `readRendering`, once the page is parsed. */
  render?: Render;
  /** When the crawl or job began. A rendered page's scripts are not fetched again if they came after that. */
  since?: number;
  /** Tells the browser what the page is in, whatever the page says. */
  encoding?: string;
  /** Done in the browser before the page is read, with what they fill in revealed. */
  steps?: BrowserStep[];
  /** Whose session a sign-in among the steps is, and which edition of them made it. `renew` signs in regardless. */
  session?: { owner: string; edition: string; renew?: boolean };
  /** A page that is rendered comes with its picture. */
  screenshot?: boolean;
}
