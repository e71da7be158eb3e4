import type { Config } from "../../shared/ports/platform.ts";
import { type Handler, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

export const table = (rows: (string | number)[][], attributes = "") =>
  `<table ${attributes}>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</table>`;

export const lines = (...texts: string[]) => texts.map((text) => `<p>${text}</p>`).join("");

/** The page of the paper's Example 1. */
export const quotes = (price: string, volume = "1,000") =>
  `<title>tom.com and other quotes</title>${table([
    ["Name", "Time", "Price", "Volume"],
    ["hongkong.com", "4:00pm", "0.61", "350"],
    ["tom.com", "4:00pm", price, volume],
  ])}`;

export const TOM_PATTERN = String.raw`(tom\.com)\s*\S+\s+(\S+)`;

/** A page that is made anew for each request. */
export const each =
  (make: (request: number) => string, request = 0): Handler =>
  (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(make(request++));

/** Vortal with one watch, named w, on a page that `see` changes and then checks. */
export async function watching(settings: object = {}, config?: Partial<Config>) {
  const vortal = startVortal(config);
  const site = await serveSite({});
  const { api } = vortal;
  const params = { watch: "w" };
  const save = async (more: object = {}) => {
    const saved = await api.call("POST /api/watches", {
      body: { name: "w", url: `${site.url}/page`, ...settings, ...more },
    });
    return collect(api.results(saved));
  };
  const see = async (page?: string | Handler) => {
    if (page !== undefined) site.pages["/page"] = page;
    return (await collect(api.results(await api.call("POST /api/watches/{watch}/check", { params }))))[0];
  };
  /** The messages of the alerts that each page caused. */
  const alertsOver = async (...pages: (string | Handler)[]) => {
    const messages: string[][] = [];
    for (const page of pages) messages.push((await see(page)).alerts.map(({ message }) => message));
    return messages;
  };
  const countsOver = async (...pages: (string | Handler)[]) => (await alertsOver(...pages)).map(({ length }) => length);
  const history = async () => (await api.call("GET /api/watches/{watch}/history", { params })).versions;
  await save();
  return { ...vortal, site, params, save, see, alertsOver, countsOver, history };
}

/** The old text and the new one, as a difference spells them. */
export const sidesOf = (difference: { kind: string; text: string }[]) =>
  ["added", "removed"].map((other) =>
    difference
      .flatMap(({ kind, text }) => (kind === other ? [] : text))
      .join("")
      .trim(),
  );
