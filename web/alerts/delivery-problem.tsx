import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { counted, formatDistance } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";

interface Props {
  problem: ReplyOf<"GET /api/alerts">["problems"][number];
  onChange(): void;
}

export function DeliveryProblem({ problem: { to, reason, waiting, retryAt }, onChange }: Props): JSX.Element {
  const canEdit = useCanEdit();
  const retry = useAction(async () => finishJob(await api("POST /api/alerts/retry")).then(onChange));
  const giveUp = (): Promise<void> =>
    api("DELETE /api/alerts/waiting/{recipient}", { params: { recipient: to } }).then(onChange);
  return (
    <Notice tone="warn">
      <div class="row apart">
        <p class="grow">
          <strong>
            {counted(waiting, "alert")} cannot reach {to}.
          </strong>{" "}
          The next try is {formatDistance(retryAt)}.{"\n"}
          {reason} <a href="#/settings">Check the settings</a>
        </p>
        {canEdit && (
          <div class="row">
            <Button busy={retry.busy} onClick={() => retry.run()}>
              Try now
            </Button>
            <RemoveButton verb="Give up" what={`on ${to}`} remove={giveUp}>
              What waits for this recipient will not be sent. The alerts stay in the list.
            </RemoveButton>
          </div>
        )}
      </div>
      <Problem error={retry.error} />
    </Notice>
  );
}
