import type { JSX } from "preact";
import { useAction } from "../api/use-action.ts";
import { link } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

const TITLE = "On your own site";

async function copy(text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("A browser lets a page copy only over HTTPS. Select the tag and copy it.");
  await navigator.clipboard.writeText(text);
}

/** The script tag that gives another site a search box for this topic. */
export function EmbedTag({ topic, isPublic }: { topic: string; isPublic?: boolean }): JSX.Element {
  // A topic's name has no character that an attribute must escape.
  const tag = `<script src="${new URL("widget.js", location.href)}" data-topic="${topic}" async></script>`;
  const copying = useAction(() => copy(tag));
  if (!isPublic) {
    const lead = (
      <>
        <a href={link(["topics", topic, "edit"])}>Make this topic public</a> to get a search box for any site.
      </>
    );
    return <Section title={TITLE} lead={lead} />;
  }
  const button = (
    <Button busy={copying.busy} onClick={() => copying.run()}>
      {copying.done ? "Copied" : "Copy the tag"}
    </Button>
  );
  return (
    <Section title={TITLE} lead="Paste this where a page should have a search box for this topic." actions={button}>
      <pre class="as-written">{tag}</pre>
      <Problem error={copying.error} />
    </Section>
  );
}
