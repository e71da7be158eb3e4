import { useEffect, useRef, useState } from "preact/hooks";
import type { JobStatus, JobTicket } from "../../shared/api/types.ts";
import { finishJob } from "./client.ts";

export interface Action<Given extends unknown[], Result> {
  run(...given: Given): Promise<void>;
  busy: boolean;
  /** The last run ended well. */
  done: boolean;
  result?: Result;
  error?: Error;
}

/** Something that the user sets off, with its outcome. */
export function useAction<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
): Action<Given, Result> {
  const [state, setState] = useState<Omit<Action<Given, Result>, "run">>({ busy: false, done: false });
  const latest = useRef(0);
  async function run(...given: Given): Promise<void> {
    const turn = ++latest.current;
    setState({ busy: true, done: false });
    const outcome = await work(...given).then(
      (result) => ({ done: true, result }),
      (error: Error) => ({ done: false, error }),
    );
    if (turn === latest.current) setState({ busy: false, ...outcome });
  }
  return { ...state, run };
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
  const action = useAction(async (...given: Given) => {
    following.current?.abort();
    following.current = new AbortController();
    const { signal } = following.current;
    setSoFar({ results: [] });
    return finishJob(await start(...given), signal, (results, progress) => setSoFar({ results, progress }));
  });
  return { ...action, ...soFar };
}
