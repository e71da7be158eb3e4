import { describe } from "vitest";
import { LocalQueue } from "../../shared/adapters/node/local-queue.ts";
import type { Message } from "../../shared/ports/queue.ts";
import { serveMail } from "../support/mail.ts";
import { startVortal } from "../support/vortal.ts";
import { mailerContract } from "./mailer.ts";
import { queueContract } from "./queue.ts";
import { secretsContract } from "./secrets.ts";

describe("the local queue", () =>
  queueContract(() => {
    const delivered: Message[] = [];
    const handle = async (message: Message) => {
      delivered.push(message);
      return "ran" as const;
    };
    return { queue: new LocalQueue(handle, Date.now, new AbortController().signal), delivered: async () => delivered };
  }));

describe("secrets in the table", () => secretsContract(async () => startVortal().platform.secrets));

describe("SMTP", () =>
  mailerContract(async () => {
    const { platform } = startVortal();
    const { mails } = await serveMail(platform);
    return { mailer: platform.mailer, mailsTo: async (address) => mails.filter(({ to }) => to.includes(address)) };
  }));
