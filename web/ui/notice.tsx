import type { ComponentChildren, JSX } from "preact";
import { StaleForm } from "../api/client.ts";
import type { Loaded } from "../api/use-load.ts";
import { Button } from "./button.tsx";

export type Tone = "good" | "warn" | "bad" | "plain";

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** The API's errors name the cause and the fix, so they are shown as they are. */
export function Problem({ error, retry }: { error?: Error; retry?(): void }): JSX.Element | null {
  if (!error) return null;
  return (
    <Notice tone="bad">
      <div class="row apart">
        <span class="grow">{error.message}</span>
        {error instanceof StaleForm && (
          <span>
            What you typed is still here.{" "}
            <a href={location.href} target="_blank" rel="noopener">
              See what is saved now, in a new tab
            </a>
          </span>
        )}
        {retry && <Button onClick={retry}>Try again</Button>}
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
