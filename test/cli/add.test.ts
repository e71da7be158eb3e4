import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ON_LOOPBACK, runCommand, startCommand, startServe } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

function filesIn(folder: string, files: Record<string, string>) {
  return Object.entries(files).map(([name, content]) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}

async function serve() {
  const server = await startServe(["--data", temporaryFolder()]);
  onTestFinished(() => server.stop());
  const vortal = (...args: string[]) =>
    runCommand([...args, "--json", "--server", server.url, "--token", server.token]);
  return { ...server, vortal };
}

const ofSize = (title: string, megabytes: number) =>
  `<!--${"x".repeat(megabytes * 2 ** 20)}-->${html(title, "Harbour dues. Price: $12.50")}`;

test("a file is read up to the limit on a fetched page, and one that cannot be read stops no other", async () => {
  const { vortal } = await serve();
  const folder = temporaryFolder();
  const sizes = {
    "huge.html": ofSize("Huge", 10),
    "large.html": ofSize("Large", 9.9),
    "small.html": ofSize("Small", 0),
  };
  const files = filesIn(folder, sizes);
  const refused = { id: files[0], error: "larger than the limit of 10 MB" };

  expect(await vortal("add", "port", ...files)).toMatchObject({ status: 1, lines: [refused, { indexed: 2 }] });
  const read = [{ id: files[1] }, { id: files[2] }];
  for (const command of [
    ["rate", "harbour"],
    ["price", "read"],
  ]) {
    const { lines } = await vortal(...command, ...files);
    expect(lines.filter(({ error }) => error)).toEqual([refused]);
    expect(lines.filter(({ error }) => !error)).toMatchObject(read);
  }
  expect(await vortal("read", join(folder, "absent.html"), files[1])).toMatchObject({
    status: 2,
    lines: [{ error: "could not be read: there is no such file." }, { title: "Large" }],
  });
}, 60_000);

test("a visitor sees an added file's name and never its path, and two files of one name stay two", async () => {
  const { vortal, url, token } = await serve();
  const files = filesIn(temporaryFolder(), {
    "private/dues.txt": "Harbour dues for tankers",
    "private/old/dues.txt": "Harbour dues for ferries",
  });
  await vortal("add", "port", ...files);
  const headers = { authorization: `Bearer ${token}` };
  await fetch(`${url}api/topics`, { method: "POST", headers, body: JSON.stringify({ name: "port", public: true }) });
  const search = (query: string) => fetch(`${url}api/topics/port/search?${query}`).then((reply) => reply.text());

  for (const query of ["format=json&with=summaries,clusters,counts,explain", "format=csv", "format=atom"]) {
    expect(await search(`q=harbour&${query}`)).toContain("dues.txt");
    expect(await search(`q=harbour&${query}`)).not.toContain("private");
  }
  const [first, second] = JSON.parse(await search("q=harbour")).hits;
  expect([first.title, second.title]).toEqual(["dues.txt", "dues.txt"]);
  expect(JSON.parse(await search(`like=${encodeURIComponent(first.id)}`)).hits).toMatchObject([{ id: second.id }]);
  const { stdout } = await vortal("search", "port", "harbour");
  for (const path of files) expect(stdout).toContain(JSON.stringify(path));
}, 30_000);

test.for(["SIGINT", "SIGKILL"])(
  "what add reported before %s is found and exported",
  { timeout: 60_000 },
  async (signal) => {
    const site = await serveSite({
      "*": (request, response) => setTimeout(() => response.end(html(request.url, "Harbour dues")), 70),
    });
    const folder = temporaryFolder();
    const urls = Array.from({ length: 20_000 }, (_, at) => `${site.url}/${at}`);
    const [list] = filesIn(folder, { "list.txt": urls.join("\n") });
    const store = ["--data", join(folder, "data"), "--json"];

    const adding = startCommand(["add", "port", `@${list}`, ...store, ...ON_LOOPBACK]);
    await vi.waitUntil(() => /\d+ indexed/.test(adding.output.stderr), { timeout: 30_000 });
    adding.child.kill(signal);
    const { stderr } = await adding.ended;
    expect(stderr).not.toMatch(/closed|error/i);
    const reported = Number([...stderr.matchAll(/(\d+) indexed/g)].at(-1)[1]);

    const [{ pages }] = (await runCommand(["topic", "show", "port", ...store])).lines;
    expect(pages).toBeGreaterThanOrEqual(reported);
    expect((await runCommand(["search", "port", "harbour", ...store])).stdout).toContain(site.url);
    const [file, restored] = [join(folder, "backup.jsonl.gz"), ["--data", join(folder, "restored"), "--json"]];
    await runCommand(["export", file, ...store]);
    await runCommand(["restore", file, ...restored]);
    expect((await runCommand(["topic", "show", "port", ...restored])).lines).toMatchObject([{ pages }]);
  },
);

test("a file that does not declare its encoding is read with --encoding", async () => {
  const folder = temporaryFolder();
  const path = join(folder, "hours.html");
  writeFileSync(path, Buffer.from("<p>\xee\xf2\xea\xf0\xfb\xf2", "latin1"));
  const read = (...options: string[]) => runCommand(["read", path, "--json", "--data", folder, ...options]);
  expect((await read()).lines).toMatchObject([{ error: expect.stringContaining("encoding") }]);
  expect((await read("--encoding", "windows-1251")).lines).toMatchObject([{ text: "открыт" }]);
}, 30_000);
