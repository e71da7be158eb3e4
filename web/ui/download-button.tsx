import type { JSX } from "preact";
import type { Operation } from "../../shared/api/types.ts";
import { fileNameOf } from "../../shared/text/attachment.ts";
import { type CallOf, request } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "./button.tsx";
import { Problem } from "./notice.tsx";

interface Props<Name extends Operation> {
  label: string;
  /** For a reply that names no file. */
  fileName: string;
  operation: Name;
  call: CallOf<Name>;
}

const KEPT_MS = 10_000;

export function saveFile(parts: Blob[], name: string): void {
  // With no type of its own, a fetched page cannot be opened as a document of this origin.
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Saves a reply as a file. A plain link would not carry the token. */
export function DownloadButton<Name extends Operation>({ label, fileName, operation, call }: Props<Name>): JSX.Element {
  const saving = useAction(async () => {
    const response = await request(operation, call);
    saveFile([await response.blob()], fileNameOf(response) ?? fileName);
  });
  return (
    <>
      <Button kind="quiet" busy={saving.busy} onClick={() => saving.run()}>
        {label}
      </Button>
      <Problem error={saving.error} />
    </>
  );
}
