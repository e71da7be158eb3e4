import type { Page } from "playwright-core";
import { SECOND } from "../../text/duration.ts";

/** One item of the table holds it. */
const MAX_SCREENSHOT_BYTES = 300 * 1024;
/** Four screens of plain text fit that. A busier page is cut shorter. */
const HEIGHTS = [2880, 1440, 720];
const QUALITY = 60;

/** The top of the page as a JPEG. A page is read all the same if none can be taken. */
export async function screenshot(page: Page): Promise<Buffer | undefined> {
  const { width } = page.viewportSize()!;
  for (const height of HEIGHTS) {
    const clip = { x: 0, y: 0, width, height };
    const picture = await page
      .screenshot({ type: "jpeg", quality: QUALITY, fullPage: true, clip, timeout: 20 * SECOND })
      .catch(() => undefined);
    if (!picture || picture.length <= MAX_SCREENSHOT_BYTES) return picture;
  }
  return undefined;
}
