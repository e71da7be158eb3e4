import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { faultsOf, isFinal, StaleForm } from "../api/client.ts";
import type { Loaded } from "../api/use-load.ts";
import { fieldInWords } from "../api/wording.ts";
import { Button } from "./button.tsx";
import { FormFaults, isWithin } from "./faults.ts";
import { capitalised } from "./format.ts";

export type Tone = "good" | "warn" | "bad" | "plain";

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** A fault that stands beside its field is only pointed to. */
function wordsFor(error: Error, labels: Map<string, string>): string {
  const lines = faultsOf(error).map((fault) => {
    const label = [...labels].find(([name]) => isWithin(fault, name))?.[1];
    if (label) return `Check “${label}”.`;
    const isSentence = !fault.field || /^\p{Lu}|\.$/u.test(fault.cause);
    return capitalised(isSentence ? fault.cause : `${fieldInWords(fault.field)}: ${fault.cause}`);
  });
  return [...new Set(lines)].join("\n") || error.message;
}

export function Problem({ error, retry }: { error?: Error; retry?(): void }): JSX.Element | null {
  const form = useContext(FormFaults);
  if (!error) return null;
  return (
    <Notice tone="bad">
      <div class="row apart">
        <span class="grow">{wordsFor(error, error === form.error ? form.labels : new Map())}</span>
        {error instanceof StaleForm && (
          <span>
            What you typed is still here.{" "}
            <a href={location.href} target="_blank" rel="noopener">
              See what is saved now, in a new tab
            </a>
          </span>
        )}
        {retry && !isFinal(error) && <Button onClick={retry}>Try again</Button>}
      </div>
    </Notice>
  );
}

export function Waiting({ children = "Loading…" }: { children?: ComponentChildren }): JSX.Element {
  return (
    <p class="row hint" role="status">
      <span class="spinner" />
      {children}
    </p>
  );
}

/** Its content once `loaded` has come; until then, that it is on its way or what went wrong. */
export function Await<T>(props: { loaded: Loaded<T>; children(data: T): ComponentChildren }): JSX.Element {
  const { data, error, reload } = props.loaded;
  return (
    <>
      <Problem error={error} retry={reload} />
      {data === undefined ? !error && <Waiting /> : props.children(data)}
    </>
  );
}

/** The pages that a job could not read, each with its reason. */
export function Failures({ failures }: { failures: { id: string; error: string }[] }): JSX.Element | null {
  if (failures.length === 0) return null;
  return <Notice tone="warn">{failures.map(({ id, error }) => `${id} could not be read: ${error}`).join("\n")}</Notice>;
}
