import type { JSX } from "preact";
import { Badge } from "../ui/data.tsx";
import { Notice, type Tone } from "../ui/notice.tsx";
import type { WatchRow } from "./api.ts";

const STATES: Record<WatchRow["state"], [label: string, tone: Tone]> = {
  new: ["New", "plain"],
  ok: ["Working", "good"],
  failing: ["Failing", "bad"],
  blocked: ["Blocked", "bad"],
  missing: ["Missing", "bad"],
};

export const isBroken = ({ state }: Pick<WatchRow, "state">): boolean => STATES[state][1] === "bad";

export function StateBadge({ state, paused }: { state: WatchRow["state"]; paused?: boolean }): JSX.Element {
  const [label, tone] = paused ? ["Paused", "warn" as const] : STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}

export function NoSchedule(): JSX.Element {
  return (
    <Notice tone="warn">
      Nothing is keeping the schedule, so no check will run. Start <code>vortal serve</code>, or its crawler node.
    </Notice>
  );
}
