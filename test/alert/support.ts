import type { Alert } from "../../shared/alert/alert.ts";

export const alertOf = (name: string, more: Partial<Alert> = {}): Alert => ({
  id: `watch/${name}/1`,
  at: Date.now(),
  source: { kind: "watch", name },
  subject: `${name} changed`,
  message: `Something happened to ${name}`,
  notify: ["me@example.org"],
  ...more,
});
