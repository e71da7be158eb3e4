import { expect, test } from "vitest";
import { serveMail } from "../support/mail.ts";
import { post, rssOf, served, watchingList } from "../watch/lists.ts";

test("one new item on a subject is mailed though it shares no word with it, and its neighbours are not", async () => {
  const { titlesOver, platform, save } = await watchingList();
  const { mails } = await serveMail(platform);
  await save({ rules: ['if (about("port workers on strike")) notify()'], notify: "me@example.org" });
  const posts = [
    post("Harbour festival returns", "Tall ships and fireworks are promised."),
    post("Dockers walk out", "The union says that no container will be unloaded until pay talks resume."),
    post("Port orders four cranes", "They arrive in May."),
    post("Lightning strike cuts power", "Two villages were dark for an hour."),
  ];
  const pages = posts.map((_, at) => served("text/xml", rssOf(...posts.slice(0, at + 1))));
  expect(await titlesOver(...pages)).toEqual(["", "Dockers walk out", "", ""]);
  await expect.poll(() => mails, { timeout: 20_000 }).toHaveLength(1);
  expect(mails[0].subject).toMatch(/New: Dockers walk out$/);
  expect(mails[0].text).toContain("https://harbour.example/Dockers%20walk%20out");
  expect(mails[0].text).toContain("no container will be unloaded");
});
