import { expect, test } from "vitest";
import type { Mailer } from "../../shared/ports/mailer.ts";

export interface OpenMailer {
  mailer: Mailer;
  mailsTo(address: string): Promise<{ from: string; subject: string; text: string; html: string }[]>;
}

/** What every `Mailer` must do. */
export function mailerContract(open: () => Promise<OpenMailer>) {
  test("a mail arrives with both its parts, in any script, and has an id of its own", async () => {
    const { mailer, mailsTo } = await open();
    const mail = {
      from: "alerts@example.org",
      subject: "Prix: 5 € → 4 €",
      text: "价格 & more",
      html: "<p>价格 &amp; more</p>",
    };
    const ids = [
      await mailer.send({ ...mail, to: "contract@example.org" }),
      await mailer.send({ ...mail, to: "other@example.org" }),
    ];
    expect(await mailsTo("contract@example.org")).toMatchObject([mail]);
    expect(new Set(ids.filter(Boolean)).size).toBe(2);
  });
}
