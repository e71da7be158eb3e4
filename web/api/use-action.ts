import { useEffect, useRef, useState } from "preact/hooks";
import type { JobStatus, JobTicket } from "../../shared/api/types.ts";
import { noteChange } from "./changes.ts";
import { finishJob } from "./client.ts";

export interface Action<Given extends unknown[], Result> {
  /** Says whether it ended well. */
  run(...given: Given): Promise<boolean>;
  /** Forgets the last outcome, which no longer describes what is on the screen. */
  reset(): void;
  busy: boolean;
  /** The last run ended well. */
  done: boolean;
  result?: Result;
  error?: Error;
}

const IDLE = { busy: false, done: false };

/** The latest run decides the outcome. */
function useLatestRun<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
): Action<Given, Result> {
  const [state, setState] = useState<Omit<Action<Given, Result>, "run" | "reset">>(IDLE);
  const latest = useRef(0);
  async function run(...given: Given): Promise<boolean> {
    const turn = ++latest.current;
    setState({ busy: true, done: false });
    const outcome = await work(...given).then(
      (result) => ({ done: true, result }),
      (error: Error) => ({ done: false, error }),
    );
    if (turn === latest.current) setState({ busy: false, ...outcome });
    noteChange();
    return outcome.done;
  }
  return { ...state, run, reset: () => setState((last) => (last.busy ? last : IDLE)) };
}

/** Something that the user sets off, with its outcome. Asking for the same again while it runs does nothing. */
export function useAction<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
): Action<Given, Result> {
  const action = useLatestRun(work);
  const running = useRef<Given | undefined>(undefined);
  async function run(...given: Given): Promise<boolean> {
    if (running.current?.every((argument, place) => argument === given[place])) return false;
    running.current = given;
    const done = await action.run(...given);
    if (running.current === given) running.current = undefined;
    return done;
  }
  return { ...action, run };
}

export interface JobAction<Given extends unknown[], Result> extends Action<Given, Result[]> {
  /** Those that have come so far. */
  results: Result[];
  progress?: JobStatus["progress"];
}

/** An action that starts a job and follows it, until the view is left or it is run again. */
export function useJob<Given extends unknown[], Result>(
  start: (...given: Given) => Promise<JobTicket<Result>>,
): JobAction<Given, Result> {
  const [soFar, setSoFar] = useState<Pick<JobAction<Given, Result>, "results" | "progress">>({ results: [] });
  const following = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => following.current?.abort(), []);
  const action = useLatestRun(async (...given: Given) => {
    following.current?.abort();
    following.current = new AbortController();
    const { signal } = following.current;
    setSoFar({ results: [] });
    return finishJob(await start(...given), signal, (results, progress) => setSoFar({ results, progress }));
  });
  return { ...action, ...(action.busy || action.done || action.error ? soFar : { results: [] }) };
}
