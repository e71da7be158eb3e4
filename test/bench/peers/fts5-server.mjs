// FTS5 with snippets, behind the server that Vortal uses. Arguments: the folder that has libsql, and the database.
import { createRequire } from "node:module";
import { serve } from "@hono/node-server";
import { Hono } from "hono";

const Database = createRequire(`${process.argv[2]}/`)("libsql");
const database = new Database(process.argv[3]);
database.exec("pragma cache_size = -512000");
// Ordering by `rank` lets FTS5 make snippets for the ten rows alone.
const top =
  database.prepare(`select rowid as id, title, snippet(passages, 1, '[', ']', '', 35) as snippet, rank as score
  from passages where passages match ? order by rank limit 10`);

const app = new Hono().get("/api/topics/:topic/search", (context) => {
  const q = context.req.query("q");
  return context.json({ hits: top.all(q.startsWith('"') ? q : `"${q.replaceAll(" ", '" OR "')}"`) });
});
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(`http://127.0.0.1:${port}`));
