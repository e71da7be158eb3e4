import type { JSX } from "preact";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { SelectField, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import type { WatchDraft } from "./draft.ts";
import { ItemList } from "./item-list.tsx";
import type { Trial } from "./use-trial.ts";

type Items = Exclude<WatchDraft["items"], false | undefined>;

const KINDS = { css: "Selector", xpath: "XPath", json: "JSON path" };
const PARTS = { title: "Its title", link: "Its link", id: "Its id" };
const SHOWN = 4;

function ItemSettings({
  items,
  fault,
  onChange,
}: {
  items: Items;
  fault?: string;
  onChange(items: Items): void;
}): JSX.Element {
  const kind = (["xpath", "json"] as const).find((key) => items[key] !== undefined) ?? "css";
  const bind = (key: keyof Items) => ({
    code: true,
    value: items[key],
    onChange: (text: string) => onChange({ ...items, [key]: text }),
  });
  return (
    <>
      <TextField label="Each item" name="items" fault={fault} {...bind(kind)} />
      <details>
        <summary>More about an item</summary>
        <div class="columns narrow">
          <SelectField
            label="Items are found by"
            options={KINDS}
            value={kind}
            onChange={(other) => onChange({ [other]: "" })}
          />
          {Object.entries(PARTS).map(([part, label]) => (
            <TextField key={part} label={label} placeholder="Guessed" {...bind(part as keyof Items)} />
          ))}
        </div>
      </details>
    </>
  );
}

/** The list that the page is read as, if it is. A feed is one with no settings. */
export function ItemsFields({ draft, trial }: { draft: Draft<WatchDraft>; trial: Trial }): JSX.Element | null {
  const { items } = draft.value;
  const read = trial.test.data?.items;
  if (!items && !read) return null;
  return (
    <fieldset class="value stack tight" aria-label="Items">
      <div class="row apart unwrapped">
        <p class="row" role="status">
          <span class="hint">{items ? "The list has" : "This feed has"}</span>
          {read && <span class="reading">{counted(read.total, "item")}</span>}
          {trial.test.pending && <span class="spinner" />}
        </p>
        {items && (
          <Button
            kind="quiet"
            icon="cross"
            aria-label="Remove the list"
            onClick={() => draft.change({ items: undefined })}
          />
        )}
      </div>
      {read && <ItemList label="The first items" items={read.first} total={read.total} brief={SHOWN} />}
      {items ? (
        <ItemSettings
          items={items}
          fault={trial.faultAt("items")}
          onChange={(changed) => draft.change({ items: changed })}
        />
      ) : (
        <p class="hint">A feed needs no picking. Each new item is reported once, with its link.</p>
      )}
    </fieldset>
  );
}
