import { afterAll, afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { awsPlatform } from "../../shared/adapters/aws/platform.ts";
import { raiseAlerts } from "../../shared/alert/raise.ts";
import { STORE_FORMAT } from "../../shared/jobs/format.ts";
import { type Message, QUEUE_NAMES } from "../../shared/ports/queue.ts";
import { writeRecord } from "../../shared/ports/records.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { relist } from "../../shared/work/due.ts";
import { taskKey } from "../../shared/work/task.ts";
import { alertOf } from "../alert/support.ts";
import { messageOf } from "../contract/queue.ts";
import { startAws } from "../support/aws.ts";
import { consumeQueues, gatewayClient, invoke, sampleEvent } from "../support/aws-functions.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd } from "../support/vortal.ts";

const aws = await startAws({ delayMs: 0, gatherMs: 0 });
const platform = awsPlatform(aws.deployment, "api", () => {});
const api = gatewayClient();
let logged: Record<string, unknown>[];

beforeEach(() => {
  logged = [];
  vi.spyOn(process.stdout, "write").mockImplementation((line) => logged.push(JSON.parse(line as string)) > 0);
});
afterEach(() => expect([...aws.gateway.denied]).toEqual([]));
afterAll(aws.stop);

const eventOf = (...bodies: unknown[]) => ({
  Records: bodies.map((body, i) => ({ messageId: `m${i}`, body: JSON.stringify(body) })),
});
const outcomes = () => logged.flatMap(({ outcome }) => outcome ?? []);
const storeTask = (message: Message, record: object) =>
  writeRecord(platform.table, taskKey(message, message.id), record);

test.each(QUEUE_NAMES)("the sample event of the %s queue runs its task once, however often it comes", async (queue) => {
  const event = sampleEvent(queue);
  const message = JSON.parse(event.Records[0].body);
  await storeTask(message, { due: { at: message.at, ticket: message.ticket } });
  for (const _ of [1, 2]) expect(await invoke(queue, event)).toEqual({ batchItemFailures: [] });
  expect(logged).toMatchObject([{ outcome: "ran" }, { outcome: "stale" }]);
});

test("the sample tick sends what is due in the coming minute, and reports that it ran", async () => {
  for (const [id, inMs] of [
    ["overdue", -MINUTE],
    ["later", 5 * MINUTE],
  ] as const) {
    const lost = messageOf(id, { queue: "check", at: Date.now() + inMs });
    await relist({ ...platform, queue: { send: async () => {} } }, lost, id, lost, []);
  }
  await invoke("tick", sampleEvent("tick"));
  expect((await aws.receive("check")).map(({ body }) => JSON.parse(body).id)).toEqual(["overdue"]);
  expect(logged).toMatchObject([
    { DueTasks: 1, Deployment: "vortal", _aws: { CloudWatchMetrics: [{ Namespace: "Vortal" }] } },
  ]);
});

test("an early message is sent again with a delay, a busy one is dropped, and neither fails", async () => {
  const early = messageOf("early", { queue: "index", kind: "index.writer", at: Date.now() + 900 });
  const busy = messageOf("busy", { queue: "index", kind: "index.writer" });
  await storeTask(busy, { lease: { holder: "other", token: "t", until: Date.now() + MINUTE, due: busy } });
  expect(await invoke("index", eventOf(early, busy))).toEqual({ batchItemFailures: [] });
  expect(outcomes().sort()).toEqual(["busy", "early"]);
  expect((await aws.receive("index", 10, 5)).map(({ body }) => JSON.parse(body))).toEqual([early]);
  expect(Date.now()).toBeGreaterThanOrEqual(early.at);
});

test("only the message that cannot be served goes back to its queue, and it counts as an error", async () => {
  const event = eventOf(messageOf("a", { kind: "sweep" }), messageOf("b", { kind: "from.the-future" }));
  expect(await invoke("job", event)).toEqual({ batchItemFailures: [{ itemIdentifier: "m1" }] });
  expect(logged.filter(({ level }) => level === "ERROR")).toMatchObject([{ LoggedErrors: 1, requestId: "request" }]);
});

test("the functions crawl a public topic between them, and the sample request searches it", async () => {
  onTestFinished(consumeQueues(aws));
  const site = await serveSite({ "/": html("Tankers", "They carry crude oil.") });
  await crawlToEnd(api, { name: "shipping", public: true, seeds: [site.url] });
  const { statusCode, body } = await invoke("api", sampleEvent("api"));
  expect([statusCode, JSON.parse(body).hits]).toMatchObject([200, [{ title: "Tankers" }]]);
});

test("the daily sweep of every subject keeps within the job function's grants", async () => {
  const message = messageOf("all", { kind: "sweep" });
  await storeTask(message, { due: message });
  await invoke("job", eventOf(message));
  expect(outcomes()).toEqual(["ran"]);
});

test("the stage's own path gets its final slash", async () => {
  const event = sampleEvent("api");
  const reply = await invoke("api", { ...event, path: "/", requestContext: { ...event.requestContext, path: "/app" } });
  expect(reply).toMatchObject({ statusCode: 308, headers: { location: aws.deployment.url } });
});

test("an alert goes out by SES, and the sample bounce then shows as a failed delivery", async () => {
  onTestFinished(consumeQueues(aws));
  const deliveries = async () => (await api.call("GET /api/alerts")).alerts[0].deliveries;
  await raiseAlerts(platform, [alertOf("tom")]);
  await expect.poll(deliveries, { timeout: 20_000 }).toMatchObject([{ status: "sent" }]);
  const event = sampleEvent("bounce");
  event.detail.mail.messageId = aws.standIns.mails[0].id;
  await invoke("bounce", event);
  expect(await deliveries()).toMatchObject([{ status: "failed", error: expect.stringContaining("No such mailbox") }]);
});

test("no function works on a store that a newer release has written", async () => {
  await writeRecord(platform.table, { pk: "store", sk: "format" }, STORE_FORMAT + 1);
  for (const name of ["job", "tick", "api", "bounce"] as const) {
    await expect(invoke(name, sampleEvent(name), "cold")).rejects.toThrow(/Upgrade Vortal/);
  }
});
