import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { Button } from "../ui/button.tsx";
import { Time } from "../ui/data.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { useDraft } from "../ui/draft.ts";
import { Form, SelectField, TextField } from "../ui/form.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

const ROLES = { read: "Read-only", admin: "Admin" };

export function TokenSettings(): JSX.Element {
  const listed = useReply("GET /api/tokens");
  const { value, bind, change } = useDraft({ name: "", role: "read" as keyof typeof ROLES });
  const making = useAction(async () => {
    const { token } = await api("POST /api/tokens", { body: value });
    change({ name: "" });
    return new URL(`#token=${token}`, location.href).href;
  });
  const revoke = (name: string): Promise<void> =>
    api("DELETE /api/tokens/{name}", { params: { name } }).then(making.reset);
  return (
    <Section title="Tokens" lead="Each lets a person or a program sign in.">
      <ul class="divided">
        {listed.data?.tokens.map(({ name, role, createdAt }) => (
          <li key={name} class="row">
            <p class="grow">
              <strong>{name}</strong>{" "}
              <span class="hint">
                {ROLES[role]} · made <Time at={createdAt} />
              </span>
            </p>
            <RemoveButton quiet verb="Revoke" what={name} remove={() => revoke(name)}>
              Whoever uses this token will be signed out.
            </RemoveButton>
          </li>
        ))}
      </ul>
      <Form action={making}>
        <div class="row fields">
          <TextField label="New token’s name" required {...bind("name")} />
          <SelectField label="Role" options={ROLES} {...bind("role")} />
          <Button submit busy={making.busy}>
            Make a token
          </Button>
        </div>
        <Problem error={making.error ?? listed.error} />
      </Form>
      {making.result && (
        <Notice tone="good">
          Copy this sign-in link now. It is not shown again.{"\n"}
          <code>{making.result}</code>
        </Notice>
      )}
    </Section>
  );
}
