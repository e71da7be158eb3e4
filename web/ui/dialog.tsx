import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../api/use-action.ts";
import { Button } from "./button.tsx";
import { Problem } from "./notice.tsx";

/** Open while it is rendered. The browser keeps the focus inside, and Escape closes it. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement;
    dialog.current!.showModal();
    return () => void setTimeout(() => opener.focus());
  }, []);
  return (
    <dialog ref={dialog} class="card" aria-label={props.title} onClose={props.onClose}>
      <div class="stack">
        <header class="row apart">
          <h2 class="grow">{props.title}</h2>
          <Button kind="quiet" icon="cross" aria-label="Close" onClick={props.onClose} />
        </header>
        {props.children}
      </div>
    </dialog>
  );
}

interface RemoveProps {
  what: string;
  verb?: string;
  quiet?: boolean;
  remove(): Promise<unknown>;
  /** What is lost. */
  children: ComponentChildren;
}

export function RemoveButton({ what, verb = "Remove", quiet, remove, children }: RemoveProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const removal = useAction(() => remove().then(() => setAsking(false)));
  return (
    <>
      <Button kind={quiet ? "quiet" : "danger"} aria-label={`${verb} ${what}`} onClick={() => setAsking(true)}>
        {verb}
      </Button>
      {asking && (
        <Dialog title={`${verb} ${what}?`} onClose={() => setAsking(false)}>
          <p>{children}</p>
          <Problem error={removal.error} />
          <div class="row">
            <Button kind="danger" busy={removal.busy} onClick={() => removal.run()}>
              {verb} for good
            </Button>
            <Button onClick={() => setAsking(false)}>Keep it</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
