/** A page that stands in for another has little to say, so a longer one that mentions a captcha is not taken for one. */
const MAX_BYTES = 200_000;
const MAX_TEXT = 1200;

export interface StandIn {
  kind: "blocked" | "missing" | "failing";
  what: string;
}

const CHALLENGE: StandIn = { kind: "blocked", what: "a captcha or bot check" };
const SIGNS: (StandIn & { headline: RegExp; wording?: RegExp })[] = [
  {
    ...CHALLENGE,
    headline:
      /^(just a moment|one more step|attention required|security check|robot check|bot (check|verification)|(re|h)?captcha( (check|required|challenge))?$|human verification|are you (a )?(human|robot)|pardon our interruption|ddos-guard)/i,
    wording:
      /\b(verify(ing)?|confirm|prove|make sure|checking)( that| if)? you('re| are) (a |not a )?(human|robot|bot)\b|\bi('m| am) not a robot|checking (your browser|if the site connection)|(complete|solve|enter) the (captcha|security check|characters you see)|unusual traffic from|enable (javascript and cookies to continue|js and disable any ad)|press (&|and) hold to|kein roboter|pas un robot|no (eres|soy) un robot/i,
  },
  {
    kind: "blocked",
    what: "a waiting room",
    headline: /^((virtual )?waiting room|queue-it|you('re| are) (now )?in (the |a )?(line|queue))/i,
    wording:
      /you('re| are) (now )?in (line|(the|a|our) (virtual )?(queue|waiting room))|your (place|position|number) in (line|the queue)|your estimated wait time/i,
  },
  {
    kind: "blocked",
    what: "a refusal",
    headline:
      /^((error )?(403|429)\b\W*(forbidden|too many|$)|forbidden$|access (to this page has been )?denied|too many requests|request (rejected|blocked))/i,
    wording: /you have been (blocked|rate.limited)|the requested url was rejected|incapsula incident id/i,
  },
  {
    kind: "missing",
    what: "that the page was not found",
    headline: /^(error 404|((error )?404\W*)?((page|file) )?not found)$/i,
  },
  {
    kind: "failing",
    what: "an error page",
    headline:
      /^((error )?50\d\W*)?(internal server error|bad gateway|gateway time-?out|service (temporarily )?unavailable|database error)$/i,
  },
];
/** Challenges that may come with no words at all. */
const WIDGETS = /_cf_chl_opt|captcha-delivery\.com|px-captcha|awswaf\.com|g-recaptcha|h-captcha|cf-turnstile/i;
const MAX_WIDGET_TEXT = 80;
const UNSEEN = /<(?:(script|style|svg)\b|!--)/iy;

/** The words of a page, or undefined as soon as they are too many. Most pages leave here after a few kilobytes. */
function shortText(html: string): string | undefined {
  let text = "";
  for (let at = 0; at < html.length; ) {
    const start = html.indexOf("<", at);
    const words = start === at ? "" : html.slice(at, start < 0 ? undefined : start).trim();
    if (words) text += `${words.replace(/\s+/g, " ")} `;
    if (text.length > MAX_TEXT) return undefined;
    if (start < 0) break;
    UNSEEN.lastIndex = start;
    const unseen = UNSEEN.exec(html);
    const closer = !unseen ? ">" : unseen[1] ? `</${unseen[1]}>` : "-->";
    const end = html.indexOf(closer, start);
    at = end < 0 ? html.length : end + closer.length;
  }
  return text.replace(/&(#0?39|#x27|apos|rsquo);|\xe2\x80\x99|\x92/g, "'").replaceAll("&amp;", "&");
}

/** What a page is, such as "a waiting room", if it was served in place of the one asked for. */
export function blockPageOf(type: string, body: Uint8Array): StandIn | undefined {
  if (body.length > MAX_BYTES || !/html|^$/i.test(type)) return undefined;
  // The signs are ASCII, which every usual encoding spells alike.
  const html = Buffer.from(body.buffer, body.byteOffset, body.length).toString("latin1");
  const text = shortText(html);
  if (text === undefined) return undefined;
  const headlines = [...html.matchAll(/<(?:title|h1)\b[^<>]*>([^<]*)/gi)].map((found) => found[1]!.trim());
  const sign = SIGNS.find(({ headline, wording }) => wording?.test(text) || headlines.some((it) => headline.test(it)));
  return sign ?? (text.length <= MAX_WIDGET_TEXT && WIDGETS.test(html) ? CHALLENGE : undefined);
}
