import type { JSX } from "preact";
import type { ResultOf } from "../../shared/api/types.ts";
import type { JobAction } from "../api/use-action.ts";
import { Notice, Problem } from "../ui/notice.tsx";

export function TestOutcome({
  test,
}: {
  test: Pick<JobAction<never, ResultOf<"POST /api/alerts/test">>, "results" | "error">;
}): JSX.Element {
  return (
    <>
      <Problem error={test.error} />
      {test.results.map(({ to, sent, error }) => (
        <Notice key={to} tone={sent ? "good" : "bad"}>
          {sent ? `A test alert was sent to ${to}.` : `The test did not reach ${to}: ${error}`}
        </Notice>
      ))}
    </>
  );
}
