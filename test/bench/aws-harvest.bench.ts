import { localClient } from "../../cli/local.ts";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import type { Client } from "../../shared/api/node-client.ts";
import { mean } from "../eval/evaluation.ts";
import { withLabelledWeb } from "../support/labelled-web.ts";
import { crawlToEnd } from "../support/vortal.ts";
import { deployToMiniStack } from "../system/support/ministack.ts";
import { clientOf } from "../system/support/stack-client.ts";
import type { Benchmark } from "./benchmark.ts";
import { inScratchFolder } from "./measured.ts";

const SUBJECTS = [
  "Science.Biology.Birds",
  "Science.Chemistry",
  "IT",
  "Music",
  "Religion",
  "Geography.African_Geography",
];
const LOOPBACK = "127.0.0.0/8";

const harvests = (data: string, api: Client) =>
  withLabelledWeb(data, 50, async (ask) => {
    const shares: number[] = [];
    for (const [number, subject] of SUBJECTS.entries()) {
      const { terms, seeds, budget } = await ask("task", subject);
      await ask("reset", subject);
      await crawlToEnd(
        api,
        { name: `subject-${number}`, positive: terms, seeds, crawl: { render: "never" } },
        budget + seeds.length,
      );
      shares.push((await ask("harvest", subject)).harvest);
    }
    return shares;
  });

/** The same focused crawls, at the default pace, embedded and on the stack. */
const benchmark: Benchmark = async ({ data }) => {
  const embedded = await inScratchFolder((folder) => {
    const runtime = startRuntime(openEmbeddedStore(folder), { config: { allowNetworks: [LOOPBACK] }, log: () => {} });
    return harvests(data, localClient(runtime)).finally(() => runtime.close());
  });
  const { stack, stop } = await deployToMiniStack(["--allow-network", LOOPBACK]);
  const deployed = await harvests(data, clientOf(stack)).finally(stop);
  const line = (label: string, here: number, there: number) =>
    console.log(`  ${label.padEnd(28)} embedded ${here.toFixed(3)}, stack ${there.toFixed(3)}`);
  for (const [number, subject] of SUBJECTS.entries()) line(subject, embedded[number], deployed[number]);
  line("mean (target: within 10%)", mean(embedded), mean(deployed));
};
export default benchmark;
