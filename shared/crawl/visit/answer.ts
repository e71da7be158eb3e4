import { fetchPageHop, type PageOptions } from "../../fetch/fetch-page.ts";
import { type Failure, type Fetched, type FetchedPage, withoutValidators } from "../../fetch/outcome.ts";
import { readRendering } from "../../fetch/rendering.ts";
import { isReadable } from "../../page/read.ts";
import { normaliseUrl } from "../../text/url.ts";
import type { UrlRecord } from "../lane/events.ts";
import { ranksLinks } from "../lane/load.ts";
import type { CrawlSession } from "../session/session.ts";
import { type Analysed, analysePage } from "./analyse.ts";
import { isListingType, type Listed, MAX_LISTING_BYTES, readListing } from "./listing.ts";
import { embed } from "./reading.ts";
import { computeOrRefuse, type Unreadable } from "./unreadable.ts";

/** What an address gave to one request, once it has been read. */
export type Answer =
  | (Analysed & Pick<FetchedPage, "type" | "headers">)
  | (Listed & Pick<FetchedPage, "headers">)
  | { kind: "redirect"; to: string | undefined; permanent: boolean }
  | Unreadable
  /** `links` are those of a shell that could not be rendered. */
  | (Exclude<Fetched, FetchedPage> & { links?: string[] });

export interface Question extends Pick<UrlRecord, "url" | "role" | "depth"> {
  /** A redirect led to it. */
  redirected: boolean;
  cookieChecks?: number;
  /** Called if a page's body came, whatever it turns out to be. */
  onPage?(): void;
}

const MAX_COOKIE_CHECKS = 3;

export async function ask(session: CrawlSession, question: Question, options: PageOptions): Promise<Answer> {
  const { platform, topic, scoring, identity } = session;
  const { logins, cookies } = identity;
  const { url, role, depth, redirected } = question;
  const isPage = role === "page";
  const render = isPage ? (topic.crawl.render ?? "auto") : "never";
  const asked = {
    ...options,
    ...identity,
    url,
    languages: topic.crawl.languages,
    render,
    ...(render === "always" && { headers: {} }),
  };
  const fetched = await fetchPageHop(platform, url, {
    ...asked,
    accepts: (type) => !isPage || isReadable(type) || (depth === 0 && isListingType(type)),
    maxBytes: isPage ? undefined : MAX_LISTING_BYTES,
  });
  if (fetched.kind === "redirect") {
    // A cookie check sends its visitor back to the same address.
    const checks = question.cookieChecks ?? 0;
    if (normaliseUrl(fetched.to.href) === url && checks < MAX_COOKIE_CHECKS && (await cookies.headerFor(fetched.to)))
      return ask(session, { ...question, cookieChecks: checks + 1 }, options);
    Object.assign(logins, { ...fetched.logins, ...logins });
    return { kind: "redirect", to: normaliseUrl(fetched.to.href), permanent: fetched.permanent };
  }
  if (fetched.kind !== "page") return fetched;
  if (!isPage || isListingType(fetched.type)) {
    const listed = await computeOrRefuse(platform, readListing, { url, type: fetched.type, body: fetched.body });
    return listed.kind === "listing" ? { ...listed, headers: fetched.headers } : listed;
  }
  let { type } = fetched;
  const analyse = (as: string, body: Buffer): Promise<Analysed | Unreadable | Failure> => {
    type = as;
    return computeOrRefuse(platform, analysePage, {
      raw: { url, type, body },
      redirected,
      profile: scoring.profile,
      withFeatures: ranksLinks(topic),
    });
  };
  const {
    page,
    result: analysed,
    failure,
  } = await readRendering(platform, fetched, asked, async (each) => {
    const declared = await analyse(each.type, each.body);
    if (declared.kind !== "unreadable" || !topic.crawl.encoding) return declared;
    return analyse(`${each.type.split(";")[0] || "text/html"}; charset=${topic.crawl.encoding}`, each.body);
  });
  if (failure?.kind === "later") return failure;
  question.onPage?.();
  if (failure) return { ...failure, links: analysed.kind === "page" ? analysed.links : [] };
  const to = page.redirected && normaliseUrl(page.url);
  if (to && to !== url) return { kind: "redirect", to, permanent: false };
  const headers = analysed.kind === "page" && analysed.needsScripts ? withoutValidators(page.headers) : page.headers;
  if (analysed.kind !== "page") return analysed;
  if (analysed.login) logins[new URL(url).origin] ??= analysed.login;
  if (analysed.refresh && analysed.refresh !== url) return { kind: "redirect", to: analysed.refresh, permanent: false };
  return { ...(await embed(session, url, analysed)), type, headers };
}
