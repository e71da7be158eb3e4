import type { JSX } from "preact";
import { ApiError } from "../api/client.ts";
import { useReply } from "../api/use-load.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/notice.tsx";
import { acceptOffer, offeredToken } from "./session.ts";

const ROLES = { admin: "an admin’s token", read: "a read-only token" };

/** Tries the token of a sign-in link, and asks before it takes the place of the one that is signed in. */
export function LinkOffer({ bearer, role }: { bearer: string; role: keyof typeof ROLES }): JSX.Element | null {
  const { data, error, reload } = useReply("GET /api/session", { bearer });
  const decline = (): void => offeredToken.set(undefined);
  if (data) {
    return (
      <Dialog title="Sign in with this link?" onClose={decline}>
        <p>
          It holds {ROLES[data.role]}. This browser would forget the one that it has now, which is {ROLES[role]}.
        </p>
        <div class="row">
          <Button kind="primary" onClick={decline}>
            Stay as I am
          </Button>
          <Button onClick={acceptOffer}>Use the link</Button>
        </div>
      </Dialog>
    );
  }
  if (!error) return null;
  return (
    <Dialog title="That sign-in link does not work" onClose={decline}>
      {error instanceof ApiError && error.status === 401 ? (
        <p>It was cut short, or its token was revoked. You are still signed in as before.</p>
      ) : (
        <Problem error={error} retry={reload} />
      )}
    </Dialog>
  );
}
