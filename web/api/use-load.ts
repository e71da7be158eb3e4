import { useEffect, useState } from "preact/hooks";
import type { Operation, ReplyOf } from "../../shared/api/types.ts";
import { changes } from "./changes.ts";
import { api, type CallOf } from "./client.ts";

export interface Loaded<T> {
  /** The last that came. It stays while the next is on its way, so that nothing flickers. */
  data?: T;
  error?: Error;
  /** What is shown does not yet answer what is asked. */
  pending: boolean;
  reload(): void;
}

export interface LoadOptions<T> {
  /** Waits this long for the question to stop changing, as when it is being typed. */
  settleMs?: number;
  /** How soon to ask again, given the last answer. */
  refreshMs?(data: T): number | undefined;
  /** Asks again after each of the user's actions, and when the tab is looked at again. */
  live?: boolean;
}

const RETRY_MS = 5000;

/** Runs `load` whenever `question` changes, and drops answers to earlier questions. With no question it rests. */
export function useLoad<T>(
  question: unknown,
  load: (signal: AbortSignal) => Promise<T>,
  { settleMs = 0, refreshMs, live }: LoadOptions<T> = {},
): Loaded<T> {
  const key = question ? JSON.stringify(question) : undefined;
  const [state, setState] = useState<{ key?: string; data?: T; error?: Error }>({});
  const [round, setRound] = useState(0);
  const reload = (): void => setRound((n) => n + 1);
  useEffect(() => (live ? changes.subscribe(reload) : undefined), [live]);
  useEffect(() => {
    if (!key) return setState({});
    const stop = new AbortController();
    let timer = setTimeout(ask, settleMs);
    async function ask(): Promise<void> {
      let again: number | undefined = refreshMs && RETRY_MS;
      try {
        const data = await load(stop.signal);
        if (!stop.signal.aborted) setState({ key, data });
        again = refreshMs?.(data);
      } catch (error) {
        if (stop.signal.aborted) return;
        setState((last) => ({ key, data: last.key === key ? last.data : undefined, error: error as Error }));
      }
      if (again !== undefined && !stop.signal.aborted) timer = setTimeout(askWhenSeen, again);
    }
    function askWhenSeen(): void {
      if (document.hidden) document.addEventListener("visibilitychange", ask, { once: true, signal: stop.signal });
      else void ask();
    }
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [key, round]);
  return { data: state.data, error: state.error, pending: state.key !== key, reload };
}

/** The reply to an operation, kept up to date with `call`. A GET is live. With `false` for a call, nothing is asked. */
export function useReply<Name extends Operation>(
  operation: Name,
  call: CallOf<Name> | false = {} as CallOf<Name>,
  options?: LoadOptions<ReplyOf<Name>>,
): Loaded<ReplyOf<Name>> {
  return useLoad(call && [operation, call], (signal) => api(operation, { ...(call as CallOf<Name>), signal }), {
    live: operation.startsWith("GET"),
    ...options,
  });
}
