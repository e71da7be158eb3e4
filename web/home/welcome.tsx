import type { JSX } from "preact";
import { useCanEdit } from "../app/session.ts";
import { Empty } from "../ui/empty.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import { StartBox } from "./start-box.tsx";

const WAYS: { icon: IconName; given: string; outcome: string }[] = [
  {
    icon: "layers",
    given: "A sentence",
    outcome: "makes a topic: a crawl of that subject alone, with its own search engine.",
  },
  {
    icon: "eye",
    given: "A page’s address",
    outcome: "makes a watch, which tells you when the page, or a part of it, changes.",
  },
  {
    icon: "tag",
    given: "A product’s address",
    outcome: "makes a price watch, which compares shops and tells you of a fall.",
  },
];

/** The home view while nothing is set up. */
export function Welcome(): JSX.Element {
  const canEdit = useCanEdit();
  return (
    <div class="welcome">
      <Page title="What do you want to follow?">
        {canEdit ? <StartBox /> : <Empty title="Nothing is set up yet">An admin can make a topic or a watch.</Empty>}
        <ul class="columns">
          {WAYS.map(({ icon, given, outcome }) => (
            <li key={given}>
              <strong class="row">
                <Icon name={icon} />
                {given}
              </strong>
              <p class="hint">{outcome}</p>
            </li>
          ))}
        </ul>
        {canEdit && (
          <p class="hint">
            Coming from changedetection.io or urlwatch? <a href="#/import-watches">Import your watches</a>
          </p>
        )}
      </Page>
    </div>
  );
}
