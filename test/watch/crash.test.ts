import { expect, test } from "vitest";
import { dispatch } from "../../shared/jobs/dispatch.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import type { Message } from "../../shared/ports/queue.ts";
import { HOUR, MINUTE } from "../../shared/text/duration.ts";
import { sendDue } from "../../shared/work/due.ts";
import { serveMail } from "../support/mail.ts";
import { travel } from "../support/vortal.ts";
import { quotes, TOM_PATTERN, watching } from "./support.ts";

/** Runs the checks and deliveries of the next minutes on a worker that stops dead before its write or mail number `steps`. */
function work(platform: Platform, steps: number): Promise<"died" | "finished"> {
  return new Promise((end, fail) => {
    let left = steps;
    const mortal =
      <Given extends unknown[], Result>(act: (...given: Given) => Promise<Result>) =>
      (...given: Given) =>
        left-- > 0 ? act(...given) : new Promise<Result>(() => end("died"));
    const { table, mailer } = platform;
    const messages: Message[] = [];
    const worker: Platform = {
      ...platform,
      now: () => platform.now(),
      queue: { send: async (sent) => void messages.push(...sent) },
      mailer: { ...mailer, send: mortal((mail) => mailer.send(mail)) },
      table: {
        get: (key) => table.get(key),
        getMany: (keys) => table.getMany(keys),
        query: (pk, range) => table.query(pk, range),
        put: mortal((entries) => table.put(entries)),
        delete: mortal((keys) => table.delete(keys)),
        swap: mortal((key, value, expected) => table.swap(key, value, expected)),
      },
    };
    const minutes = async () => {
      for (let minute = 0; minute < 2; minute++) {
        travel(platform, MINUTE);
        await sendDue(worker, platform.now());
        for (const message of messages.splice(0)) await dispatch(worker, message);
      }
    };
    minutes().then(() => end("finished"), fail);
  });
}

test("a worker that dies at any step of a check or a delivery loses no alert, and repeats one only just after sending it", async () => {
  const { platform, site, see, history } = await watching({
    pattern: TOM_PATTERN,
    every: "1h",
    notify: "me@example.org",
  });
  const { mails } = await serveMail(platform);
  await see(quotes("100"));
  const sent: number[] = [];
  for (let outcome = "died"; outcome === "died"; ) {
    const price = 101 + sent.length;
    site.pages["/page"] = quotes(String(price));
    travel(platform, HOUR);
    outcome = await work(platform, sent.length);
    travel(platform, 10 * MINUTE);
    await work(platform, Infinity);
    sent.push(mails.filter(({ text }) => text.includes(`from ${price - 1} to ${price}`)).length);
  }
  expect(sent.length).toBeGreaterThan(15);
  expect(sent.filter((count) => count !== 1)).toEqual([2]);
  expect((await history()).flatMap(({ alerts }) => alerts)).toHaveLength(sent.length);
});
