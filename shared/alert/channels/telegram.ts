import { SECOND } from "../../text/duration.ts";
import type { Alert } from "../alert.ts";
import type { Channel } from "./channel.ts";
import { linkOf, outsideLinks, plainBody } from "./plain.ts";

/** Telegram takes 4,096 characters a message, and one message a second in a chat. */
const MESSAGE_LENGTH = 4096;
const BOT_PATH = /(\/bot\d+(:|%3A)[\w-]+)(\/sendMessage)?\/?$/i;

/** Telegram finds mentions and commands even in plain text. An unseen word joiner keeps them text. */
const escaped = (text: string): string =>
  outsideLinks(text, (words) => words.replace(/(?<![\p{L}\p{N}])[@/](?=\w)/gu, "$&\u2060"));

function messageOf(alerts: Alert[]): { text: string; entities: object[] } {
  let text = "";
  const entities = alerts.map((alert) => {
    const subject = escaped(alert.subject);
    const offset = text ? text.length + 2 : 0;
    text += `${text && "\n\n"}${subject}\n${escaped(plainBody({ ...alert, url: linkOf(alert) }))}`;
    return { type: "bold", offset, length: subject.length };
  });
  return { text, entities };
}

/** A bot, as https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT. */
export const telegram: Channel = {
  hosts: /^api\.telegram\.org$/,
  faultOf: ({ pathname, searchParams }) =>
    BOT_PATH.test(pathname) && searchParams.get("chat_id")
      ? undefined
      : "Telegram needs a bot's token and a chat, as in https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT",
  batchSize: 25,
  fits: (alerts) => messageOf(alerts).text.length <= MESSAGE_LENGTH,
  gapMs: SECOND,
  // "Chat not found" is a 400, which the user mends by adding the bot to the chat.
  finalStatuses: [413],
  compose(alerts, secret) {
    const url = new URL(secret.url);
    const chat_id = url.searchParams.get("chat_id");
    const message_thread_id = Number(url.searchParams.get("message_thread_id")) || undefined;
    Object.assign(url, { pathname: url.pathname.replace(BOT_PATH, "$1/sendMessage"), search: "" });
    const message = { chat_id, message_thread_id, ...messageOf(alerts), link_preview_options: { is_disabled: true } };
    return { url: url.href, body: JSON.stringify(message) };
  },
  readRefusal: ({ description, parameters }) => ({ cause: description, waitSeconds: Object(parameters).retry_after }),
};
