import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { token } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextField } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { tokenIn } from "./session.ts";
import { Wordmark } from "./shell.tsx";

export function SignIn({ refused }: { refused?: boolean }): JSX.Element {
  const [pasted, setPasted] = useState("");
  const signing = useAction(async () => token.set(tokenIn(pasted)));
  return (
    <main class="sign-in">
      <Wordmark />
      <Page title="Sign in" lead="Open the link that Vortal printed when it first started, or paste a token here.">
        <Form action={signing}>
          <TextField label="Token" type="password" required value={pasted} onChange={setPasted} />
          {refused && <Notice tone="bad">That token is unknown or was revoked. Paste another.</Notice>}
          <Button submit kind="primary">
            Sign in
          </Button>
        </Form>
        <p class="hint">
          To make a new token, run <code>vortal token create NAME</code> on the server.
        </p>
      </Page>
    </main>
  );
}
