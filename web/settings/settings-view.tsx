import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { useCanEdit } from "../app/session.ts";
import { Await, Notice } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { BrowserSettings } from "./browser.tsx";
import { FeedSettings } from "./feed.tsx";
import { MailSettings } from "./mail.tsx";
import { ProviderSettings } from "./provider.tsx";
import { TokenSettings } from "./tokens.tsx";
import { WebhookSettings } from "./webhooks.tsx";

export function SettingsView(): JSX.Element {
  const canEdit = useCanEdit();
  const settings = useReply("GET /api/alerts/settings", canEdit && {});
  return (
    <Page title="Settings">
      <div class="stack measure">
        {canEdit ? (
          <Await loaded={settings}>
            {(data) => (
              <>
                <MailSettings settings={data} />
                <WebhookSettings webhooks={data.webhooks} onChange={settings.reload} />
                <FeedSettings isOn={data.feed} onChange={settings.reload} />
                <ProviderSettings />
                <TokenSettings />
              </>
            )}
          </Await>
        ) : (
          <Notice>
            This token is read-only. To change mail, webhooks or the search provider, sign in as an admin.
          </Notice>
        )}
        <BrowserSettings />
      </div>
    </Page>
  );
}
