const VIEWS: Record<string, string> = {
  topic: "Topics",
  watch: "Watches",
  price: "Prices",
  saved: "Saved searches",
  senses: "Rate",
};

const SETTINGS: Record<string, string> = {
  include: "Only these paths",
  exclude: "Never these paths",
  languages: "Languages",
};

/** The server ends advice with the command that follows it, as in "See them with: vortal topic list". */
const COMMAND = / with: vortal (\w+).*/g;

/** Names the view that does what a command would, and the field that holds a setting. */
export const inAppWords = (text: string): string =>
  text
    .replace(COMMAND, (_, command: string) => ` under ${VIEWS[command] ?? "Settings"}.`)
    .replace(/crawl\.(include|exclude|languages)\b/g, (_, setting: string) => `“${SETTINGS[setting]}”`)
    .replace("allow it with --", "to allow it, start the server with --");

/** The fields in which a reply says what went wrong. */
const MESSAGES = new Set(["error", "cause", "reason", "trouble", "explanation", "missing", "problem"]);

export const parseReply = (json: string): never =>
  JSON.parse(json, (key, value) =>
    MESSAGES.has(key) && typeof value === "string" ? inAppWords(value) : value,
  ) as never;

/** "crawl.maxPages" as "crawl, max pages", for a field that the form does not show. */
export const fieldInWords = (field: string): string =>
  field
    .split(".")
    .map((step) => (/^\d+$/.test(step) ? `entry ${Number(step) + 1}` : step.replace(/\B[A-Z]/g, " $&").toLowerCase()))
    .join(", ");
