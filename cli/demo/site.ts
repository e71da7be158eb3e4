import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { getMimeType } from "hono/utils/mime";
import { shipped } from "../local.ts";
import { listen } from "../server.ts";

const JOBS = ["Second officer, Suezmax tanker", "Cook, harbour tug", "Dry bulk broker", "Chief engineer, VLCC"];

const jobList = (count: number): string =>
  JOBS.slice(0, count)
    .map((job, number) => `<li class="job"><a href="jobs.html?job=${number}">${job}</a>`)
    .reverse()
    .join("\n");

/** What stands for each `{{name}}` in the sample site, day by day. */
const TIMELINE = {
  vlcc: ["41,200", "41,900", "41,500", "43,100", "46,800", "47,300", "46,900", "48,200", "52,600", "53,400"],
  suezmax: ["36,400", "36,100", "36,700", "36,900", "37,800", "39,000", "39,400", "39,100", "40,700", "42,300"],
  open: ["19", "18", "18", "16", "14", "14", "15", "13", "11", "11"],
  comment: [
    ...Array<string>(4).fill("The tanker market is quiet, and owners are taking what is offered."),
    ...Array<string>(4).fill("The tanker market is firm, and owners are asking for more."),
    ...Array<string>(2).fill("The tanker market is tight, and owners are refusing early offers."),
  ],
  index: ["1.0812", "1.0815", "1.0811", "1.0819", "1.0824", "1.0822", "1.0827", "1.0831", "1.0829", "1.0834"],
  jobs: [2, 2, 2, 2, 3, 3, 3, 3, 3, 4].map(jobList),
  chandlery: ["219.00", "219.00", "219.00", "214.00", "214.00", "214.00", "214.00", "209.00", "209.00", "209.00"],
  northlight: ["229.00", "229.00", "224.50", "224.50", "224.50", "205.00", "205.00", "205.00", "189.00", "189.00"],
  boatbits: ["209.95", "209.95", "209.95", "209.95", "221.95", "221.95", "217.95", "217.95", "217.95", "215.95"],
};

export const DAYS = TIMELINE.vlcc.length;

/** It has gone by the last days, so that one watch is broken. */
const LOST = { path: "tides.html", from: DAYS - 2 };

export interface SampleSite {
  url: string;
  /** Which day of the timeline is served. */
  day: number;
  /** Where the web app is, for the page that has its search box. */
  app: string;
  close(): void;
}

/** Serves examples/site on loopback. */
export async function serveSampleSite(): Promise<SampleSite> {
  const server = createServer(async (request, response) => {
    const path = request.url === "/" ? "index.html" : /^\/((?:shops\/)?[\w-]+\.\w+)(\?|$)/.exec(request.url!)?.[1];
    const isThere = path && (path !== LOST.path || site.day < LOST.from);
    const bytes = isThere && (await readFile(shipped(`demo-site/${path}`)).catch(() => undefined));
    if (!bytes) return void response.writeHead(404).end();
    const type = getMimeType(path);
    const fill = (_: string, name: keyof typeof TIMELINE | "app"): string =>
      name === "app" ? site.app : TIMELINE[name][site.day]!;
    response
      .writeHead(200, { "content-type": type ?? "application/octet-stream" })
      .end(type ? bytes.toString().replace(/\{\{(\w+)\}\}/g, fill) : bytes);
  });
  const site = {
    url: await listen(server, "127.0.0.1", 0),
    day: DAYS - 1,
    app: "",
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
