import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

export function FeedSettings({ isOn, onChange }: { isOn: boolean; onChange(): void }): JSX.Element {
  const making = useAction(async () => {
    const { url } = await api("POST /api/alerts/feed");
    onChange();
    // Behind a proxy, only the browser knows the address at which Vortal is reached.
    return new URL(`api/alerts/feed${new URL(url).search}`, location.href).href;
  });
  const end = (): Promise<void> => api("DELETE /api/alerts/feed").then(making.reset).then(onChange);
  const action = isOn ? (
    <RemoveButton quiet verb="End" what="the feed’s address" remove={end}>
      Feed readers that have it will get no more alerts. You can then make a new one.
    </RemoveButton>
  ) : (
    <Button busy={making.busy} onClick={() => making.run()}>
      Make an address
    </Button>
  );
  const lead = isOn ? "It is on. Whoever has its address can read the alerts." : "Read your alerts in a feed reader.";
  return (
    <Section title="Feed of alerts" lead={lead} actions={action}>
      <Problem error={making.error} />
      {making.result && (
        <Notice tone="good">
          Copy this address to your feed reader now. It is not shown again.{"\n"}
          <code>{making.result}</code>
        </Notice>
      )}
    </Section>
  );
}
