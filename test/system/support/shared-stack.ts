import "../../support/loopback-only.ts";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestProject } from "vitest/node";
import { deployToMiniStack } from "./ministack.ts";

const OPTIONS = ["--allow-network", "127.0.0.0/8", "--delay", "0s", "--gather", "1s"];

/** A run has one stack, deployed when a test first asks for it here. */
export default async function offerStack(project: TestProject) {
  let deployed: ReturnType<typeof deployToMiniStack> | undefined;
  const server = createServer((_, response) => {
    deployed ??= deployToMiniStack(OPTIONS);
    deployed.then(
      ({ stack }) => response.end(JSON.stringify(stack)),
      (error) => response.writeHead(500).end(error.message),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  project.provide("stackOffer", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  return async () => {
    server.close().closeAllConnections();
    const running = await deployed?.catch(() => undefined);
    await running?.stop().catch((error) => {
      // Vitest only prints what a teardown throws.
      process.exitCode = 1;
      throw error;
    });
  };
}
