import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ApiError, api, token } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { Problem } from "../ui/notice.tsx";
import { address } from "./address.ts";
import { LinkOffer } from "./link-offer.tsx";
import { acceptOffer, CanEdit, offeredToken } from "./session.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { useStore } from "./store.ts";
import { CurrentView } from "./views.tsx";

/** How soon a revoked token brings back the sign-in form. */
const SESSION_CHECK_MS = 60_000;

export function App(): JSX.Element | null {
  const bearer = useStore(token);
  const isPortal = useStore(address).path[0] === "portal";
  const session = useLoad(!isPortal && bearer, (signal) => api("GET /api/session", { signal }), {
    refreshMs: () => SESSION_CHECK_MS,
  });
  const offered = useStore(offeredToken);
  const isRefused = session.error instanceof ApiError && session.error.status === 401;
  // A token that no longer works is not worth asking about.
  useEffect(() => {
    if (offered && isRefused && !session.pending) acceptOffer();
  }, [offered, isRefused, session.pending]);
  if (isPortal) {
    return (
      <main class="portal">
        <CurrentView />
      </main>
    );
  }
  if (!bearer) return <SignIn />;
  if (isRefused) return <SignIn refused={!session.pending} />;
  if (!session.data && !session.error) return null;
  return (
    <CanEdit.Provider value={session.data?.role === "admin"}>
      <Shell readOnly={session.data?.role === "read"}>
        {session.data ? <CurrentView /> : <Problem error={session.error} retry={session.reload} />}
      </Shell>
      {offered && session.data && <LinkOffer key={offered} bearer={offered} role={session.data.role} />}
    </CanEdit.Provider>
  );
}
