import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { JobStatus } from "../../shared/api/types.ts";
import type { Action } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "./button.tsx";
import { useNow } from "./clock.ts";
import { Time } from "./data.tsx";
import { formatNumber } from "./format.ts";
import { Problem, Waiting } from "./notice.tsx";

/** A shorter wait needs no clock. */
const TIMED_FROM_S = 3;

type Running = { busy: boolean; progress?: JobStatus["progress"] };

function Timed({ progress, children }: Pick<Running, "progress"> & { children: ComponentChildren }): JSX.Element {
  const since = useRef(Date.now()).current;
  const seconds = Math.floor((useNow(1000) - since) / 1000);
  return (
    <Waiting>
      <span>
        {children}
        {progress?.total ? `: ${formatNumber(progress.done)} of ${formatNumber(progress.total)}` : "…"}
        {seconds >= TIMED_FROM_S && <span aria-hidden="true"> {seconds} s</span>}
      </span>
    </Waiting>
  );
}

/** While an action or a job runs: what it does, how far it is, and for how long. */
export function Progress({ of, children }: { of: Running; children: ComponentChildren }): JSX.Element | null {
  return of.busy ? <Timed progress={of.progress}>{children}</Timed> : null;
}

interface NextRunProps {
  /** What happens at that time, such as "The next check is". */
  children: ComponentChildren;
  at?: number | null;
  now: Action<[], unknown> & Running;
  /** On the button. */
  label?: string;
  /** While it runs. */
  doing?: string;
}

/** Something that runs by the clock: when it next will, and a button to have it now. */
export function NextRun({ children, at, now, label = "Check now", doing = "Checking" }: NextRunProps): JSX.Element {
  const canEdit = useCanEdit();
  return (
    <>
      <div class="row apart">
        <Progress of={now}>{doing}</Progress>
        {!now.busy && (
          <p class="hint grow">
            {children} <Time at={at} otherwise="not planned" />.
          </p>
        )}
        {canEdit && (
          <Button busy={now.busy} onClick={() => now.run()}>
            {label}
          </Button>
        )}
      </div>
      <Problem error={now.error} />
    </>
  );
}
