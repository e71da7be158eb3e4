import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import type { Secrets } from "../../shared/ports/secrets.ts";

/** What every `Secrets` must do. */
export function secretsContract(open: () => Promise<Secrets>) {
  test("a secret comes back as it was last set, until it is deleted", async () => {
    const [secrets, name] = [await open(), `watch/${randomUUID()}/a_b.c`];
    expect(await secrets.get(name)).toBeUndefined();
    for (const value of ["", ' pä$$ {{word}} "\n', "x".repeat(4096)]) {
      await secrets.set(name, value);
      expect(await secrets.get(name)).toBe(value);
    }
    await secrets.delete(name);
    await secrets.delete(name);
    expect(await secrets.get(name)).toBeUndefined();
  });
}
