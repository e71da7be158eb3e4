import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { Notice } from "../ui/notice.tsx";
import { NextRun } from "../ui/progress.tsx";

/** Shown only where mail is gathered into a digest. */
export function NextDigest(): JSX.Element | null {
  const at = useReply("GET /api/alerts/settings").data?.nextDigestAt;
  const sending = useJob(() => api("POST /api/alerts/digest"));
  if (!at) return null;
  return (
    <>
      <NextRun at={at} now={sending} label="Send it now" doing="Sending">
        Mail waits for the daily digest, which goes out
      </NextRun>
      {sending.result?.length === 0 && <Notice tone="good">No mail is left waiting.</Notice>}
      {sending.result?.map(({ to, reason }) => (
        <Notice key={to} tone="bad">
          It did not reach {to}: {reason}
        </Notice>
      ))}
    </>
  );
}
