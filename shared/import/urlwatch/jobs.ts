import { parseAllDocuments } from "yaml";
import { proxySchema } from "../../fetch/proxy.ts";
import { Refusal } from "../../text/refusal.ts";
import {
  AS_FEED,
  type Draft,
  type Drafts,
  isFeedAddress,
  NOISE_NOTE,
  quoted,
  rulesFor,
  type WatchSettings,
} from "../draft.ts";
import { type Fields, fieldsOf, isFields, isSet, textFieldsOf, textOf, textsOf } from "../loose.ts";
import { testPattern } from "../python-pattern.ts";
import { readingOf, stagesOf } from "./filters.ts";

const READ = `kind name url navigate tags enabled filter filters diff_filter diff_filters method data data_as_json headers
  cookies encoding http_proxy https_proxy proxy use_browser useragent user_agent wait_for wait_for_selector
  wait_for_timeout additions_only deletions_only compared_versions`;
/** They steer retries, caching and the look of a report, which Vortal does in its own way. */
const NOT_NEEDED = `max_tries retries timeout ignore_cached ignore_connection_errors ignore_http_error_codes
  ignore_timeout_errors ignore_too_many_redirects ignore_incomplete_reads suppress_repeated_errors suppress_errors
  wait_until browser headless http_client contextlines monospace is_markdown note index_number no_conditional_request`;
const KNOWN = new Set(`${READ} ${NOT_NEEDED}`.split(/\s+/));
const OF_VORTAL = ["every", "cron", "rules", "values", "css", "pattern", "notify", "product"];

/** What a job that filters nothing out of a page no longer hears of. */
const WHOLE_SOURCE = 'Clocks, tokens and ages such as "3 days ago" no longer alert.';
const WHOLE_TEXT =
  "Only what a visitor sees alerts: not scripts, hidden text, the title, ages, or a feed's own fields.";

/** No message quotes the file, which may hold a password. */
function jobsIn(text: string): unknown[] {
  return parseAllDocuments(text, { version: "1.1", uniqueKeys: false, logLevel: "error" }).flatMap((document, at) => {
    const [error] = document.errors;
    const cause = error?.code.toLowerCase().replaceAll("_", " ");
    if (error) throw new Refusal(`The file is not YAML at line ${error.linePos?.[0].line}: ${cause}.`);
    try {
      return document.toJS() ?? [];
    } catch {
      throw new Refusal(
        `Job ${at + 1} has an alias that is unknown or repeats too much. Quote a value that starts with *.`,
      );
    }
  });
}

function requestOf(job: Fields): WatchSettings {
  const given = textFieldsOf(job.headers);
  const hasType = Object.keys(given).some((name) => /^content-type$/i.test(name));
  const form = (): string =>
    String(
      new URLSearchParams(
        Object.entries(fieldsOf(job.data)).flatMap(([name, values]) =>
          [values].flat().map((value): [string, string] => [name, textOf(value)]),
        ),
      ),
    );
  const isData = typeof job.data === "object" && job.data !== null;
  const body = isData ? (job.data_as_json ? JSON.stringify(job.data) : form()) : textOf(job.data);
  const type = job.data_as_json ? "application/json" : "application/x-www-form-urlencoded";
  const agent = textOf(job.useragent ?? job.user_agent);
  const cookies = Object.entries(textFieldsOf(job.cookies)).map((pair) => pair.join("="));
  return {
    headers: { ...given, ...(body && !hasType && { "content-type": type }), ...(agent && { "user-agent": agent }) },
    cookie: cookies.join("; ") || undefined,
    method: body || /^post$/i.test(textOf(job.method)) ? "post" : undefined,
    body: body || undefined,
    encoding: textOf(job.encoding) || undefined,
  };
}

function browserOf(job: Fields): WatchSettings {
  const target = textOf(job.wait_for ?? fieldsOf(job.wait_for_selector).selector ?? job.wait_for_selector);
  const waits = [target && { target }, job.wait_for_timeout && { value: `${job.wait_for_timeout}s` }];
  return { render: "always", steps: waits.flatMap((wait) => (wait ? { action: "wait" as const, ...wait } : [])) };
}

/** A filter of the difference that keeps its lines of one sign, as `grep: ^[@+]` does, is a rule. */
function changeOf(job: Fields, notes: string[]): string | undefined {
  const tests = stagesOf(job.diff_filter ?? job.diff_filters).flatMap(({ name, options }) => {
    const keeps = /^(grep|keep_lines_containing)$/.test(name);
    const pattern = keeps || /^(grepi|delete_lines_containing)$/.test(name) ? textOf(options.re) : "";
    const [, signs = "", rest = ""] = /^\^(\[[-+@ \\]+\]|\\\+|\\?-)(?:\.\*$)?(.*)$/s.exec(pattern) ?? [];
    const lines = signs.includes("+") === keeps ? "added()" : "removed()";
    // This takes out the line that names the file.
    if (!keeps && /^\^(\\?[-+]|\[[-+]+\])(\{3\}|\1\1)|^\^@@/.test(pattern)) return [];
    if (signs.includes("+") !== signs.includes("-") && (keeps || !rest)) {
      return rest ? `matches(${lines}, ${quoted(testPattern(`^${rest}`))})` : lines;
    }
    if (keeps && pattern && !pattern.startsWith("^")) {
      return `(${["added()", "removed()"].map((text) => `matches(${text}, ${quoted(testPattern(pattern))})`).join(" or ")})`;
    }
    notes.push(`Its diff_filter ${name} is left out.`);
    return [];
  });
  if (job.additions_only) tests.push("added()");
  if (job.deletions_only) tests.push("removed()");
  if (Number(job.compared_versions) > 1) {
    tests.push("(unseen() or removed() and not added())");
    notes.push("Lines that come back do not alert, however long ago they were last there.");
  }
  return tests.join(" and ") || undefined;
}

function draftOf(given: unknown): Draft {
  const job = fieldsOf(given);
  const title = textOf(job.name);
  const url = textOf(job.url ?? job.navigate).trim();
  const skipped = (reason: string): Draft => ({ kind: "skipped", title, notes: [reason] });
  if (job.command !== undefined) return skipped("It runs a command, which Vortal never does.");
  if (!url) return skipped("It has no url.");
  if (!/^(GET|POST|)$/i.test(textOf(job.method))) return skipped("It asks by a method other than GET and POST.");
  const unused = Object.keys(job).filter((key) => !KNOWN.has(key) && isSet(job[key]));
  const notes = unused.map((key) => `Its setting ${/^\w{1,40}$/.test(key) ? key : "of an unknown name"} is left out.`);
  const givenProxy = (url.startsWith("https") ? job.https_proxy : job.http_proxy) ?? job.proxy;
  const proxy = proxySchema.safeParse(givenProxy).data;
  const hasLostProxy = Boolean(givenProxy) && !proxy;
  if (hasLostProxy) notes.push("Its proxy is not an HTTP proxy, so it is paused.");
  const reading = readingOf(stagesOf(job.filter ?? job.filters), url, notes);
  if (!reading.css && !reading.xpath && !reading.json && !isSet(reading.filters))
    notes.push(reading.text ? WHOLE_SOURCE : isFeedAddress(url) ? AS_FEED : WHOLE_TEXT);
  const settings = {
    ...{ ...requestOf(job), ...(job.navigate || job.use_browser ? browserOf(job) : {}), ...reading, proxy },
    rules: rulesFor(changeOf(job, notes), [], !isFeedAddress(url) && !reading.filters?.includes("sort")),
    tags: textsOf(job.tags).flatMap((tags) => tags.split(",")),
  };
  return { kind: "watch", title, url, notes, settings, paused: job.enabled === false || hasLostProxy };
}

/** The jobs of urlwatch's urls.yaml, or of webchanges' jobs.yaml. */
export function readJobs(text: string): Drafts {
  const jobs = jobsIn(text);
  if (jobs.some((job) => isFields(job) && OF_VORTAL.some((key) => key in job))) {
    throw new Refusal("This is one of Vortal's own files, which needs no import. Add it with: vortal watch add FILE");
  }
  const notes = ["The file holds no schedule, reporters or job_defaults, and no history.", NOISE_NOTE];
  return { drafts: jobs.map(draftOf), notes };
}
