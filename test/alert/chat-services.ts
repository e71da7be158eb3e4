import { text } from "node:stream/consumers";
import { serveSite } from "../support/site.ts";

/** Stand-ins that refuse what each service's documents say it refuses, and give the text as a reader would see it. */
export const SERVICES = {
  discord: {
    path: "/api/webhooks/1234/stays-secret",
    posted: "/api/webhooks/1234/stays-secret?wait=true",
    tooFast: { message: "You are being rate limited.", retry_after: 599.5 },
    read({ embeds, allowed_mentions }) {
      const length = embeds.reduce((sum, { title, description }) => sum + title.length + description.length, 0);
      const isTooLong = ({ title, description }) => title.length > 256 || description.length > 4096;
      if (embeds.length > 10 || length > 6000 || embeds.some(isTooLong)) return undefined;
      const markup = embeds.map(({ title, description }) => `${title}\n${description}`).join("\n");
      const live = markup.replace(/\\.|https?:\S+/g, "").match(/@everyone|<@|\]\(|\*\*|`/g) ?? [];
      return { text: markup.replace(/\\(.)/g, "$1"), live: allowed_mentions?.parse?.length === 0 ? live : ["@"] };
    },
  },
  teams: {
    path: "/workflows/1/triggers/manual/paths/invoke?sig=stays-secret",
    gapMs: 250,
    read({ type, attachments: [{ contentType, content }] }, body) {
      const isCard = type === "message" && contentType === "application/vnd.microsoft.card.adaptive";
      if (!isCard || Buffer.byteLength(body) > 28 * 1024) return undefined;
      const live = [...content.body.filter(({ type }) => type === "TextBlock"), ...(content.msteams?.entities ?? [])];
      return { text: content.body.map(({ inlines }) => inlines[0].text).join("\n"), live };
    },
  },
  telegram: {
    path: "/bot123:stays-secret?chat_id=-100",
    posted: "/bot123:stays-secret/sendMessage",
    gapMs: 1000,
    tooFast: { ok: false, description: "Too Many Requests: retry after 600", parameters: { retry_after: 600 } },
    read({ chat_id, text, entities, parse_mode }) {
      const isOutside = ({ offset, length }) => offset + length > text.length;
      if (chat_id !== "-100" || text.length > 4096 || parse_mode || entities.some(isOutside)) return undefined;
      return { text: text.replaceAll("\u2060", ""), live: text.replace(/https?:\S+/g, "").match(/\B[@/]\w+/g) ?? [] };
    },
  },
  ntfy: {
    path: "/ntfy/stays-secret",
    posted: "/ntfy/",
    read({ topic, title, message, markdown }) {
      const isTooLong = Buffer.byteLength(message) >= 4096 || Buffer.byteLength(title) > 1024;
      if (topic !== "stays-secret" || isTooLong) return undefined;
      return { text: `${title}\n${message}`, live: markdown ? [message] : [] };
    },
  },
};

/** `refusal` makes it answer every post with that status and JSON. */
export async function serveService(
  format: string,
  now: () => number,
  path = SERVICES[format].path,
  posted = SERVICES[format].posted ?? path,
) {
  const { gapMs = 0, read } = SERVICES[format];
  const service = { url: "", messages: [], tries: 0, refusal: undefined, login: undefined };
  let last = 0;
  const site = await serveSite({
    async [posted](request, response) {
      const body = await text(request);
      const message = !/\\ud[89a-f]/i.test(body) && read(JSON.parse(body), body);
      const [status, answer] = service.refusal ?? [now() - last < gapMs - 10 ? 429 : message ? 200 : 400, {}];
      last = now();
      Object.assign(service, { tries: service.tries + 1, login: request.headers.authorization });
      if (status === 200) service.messages.push(message);
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
    },
  });
  return Object.assign(service, { url: site.url + path });
}
