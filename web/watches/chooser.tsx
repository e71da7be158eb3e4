import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import type { WatchDraft } from "./draft.ts";
import { PagePicker } from "./page-picker.tsx";
import { type Caret, type Copy, identify, PICKS, PICKS_IN, type Picked, type PickKind } from "./picking.ts";
import { narrower, pickable, textOf, wider } from "./pointer.ts";
import { useMarks } from "./use-marks.ts";

/** The last pick, which can still be made wider or narrower. */
interface Last {
  kind: PickKind;
  /** The element, and then those that it was widened from. */
  trail: Element[];
  picked: Picked;
  /** It was not in the draft before, so it goes when another takes its place. */
  isNew: boolean;
}

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function Resizer({ last, resize }: { last: Last; resize(trail: Element[]): void }): JSX.Element {
  const [element, ...inner] = last.trail as [Element, ...Element[]];
  const [outer, next] = [wider(element), inner[0] ?? narrower(element)];
  return (
    <div class="row picked">
      <span class="hint one-line" role="status">
        Picked “{textOf(element).slice(0, 200)}”
      </span>
      <Button disabled={!outer} onClick={() => resize([outer!, ...last.trail])}>
        Wider
      </Button>
      <Button disabled={!next} onClick={() => resize([next!, ...inner.slice(1)])}>
        Narrower
      </Button>
    </div>
  );
}

/** A copy of the page, in which clicks write the draft's settings. */
export function Chooser({ copy, draft }: { copy: Copy; draft: Draft<WatchDraft> }): JSX.Element {
  const kinds = PICKS_IN[copy.kind];
  const [chosen, setKind] = useState<PickKind>();
  const kind = kinds.find((each) => each === chosen) ?? kinds[0]!;
  const [page, setPage] = useState<Document>();
  const [last, setLast] = useState<Last>();
  const marks = useMarks(page, draft.value);
  const picking = useAction(async (as: PickKind, trail: Element[], caret: Caret, replaced?: Last) => {
    const picked = await identify(trail[0]!, caret, as, draft.value);
    const { apply, undo } = PICKS[as];
    const rest = (now: WatchDraft): WatchDraft => ({ ...now, ...(replaced?.isNew && undo?.(replaced.picked, now)) });
    const before = rest(draft.value);
    const isNew = JSON.stringify({ ...before, ...apply(picked, before) }) !== JSON.stringify(before);
    draft.change((now) => ({ ...rest(now), ...apply(picked, rest(now)) }));
    setLast({ kind: as, trail, picked, isNew });
  });
  const byPosition = last?.picked.byPosition ?? [];
  return (
    <div class="stack">
      <fieldset class="row" aria-label="What a click in the page picks">
        <span class="hint">Click to pick</span>
        {kinds.map((each) => (
          <button key={each} type="button" class="chip" aria-pressed={each === kind} onClick={() => setKind(each)}>
            {PICKS[each].label}
          </button>
        ))}
      </fieldset>
      <PagePicker
        html={copy.html}
        marks={marks}
        onShown={setPage}
        onPick={(element, caret) => picking.run(kind, [pickable(element)], caret)}
      />
      {last && last.kind !== "pattern" && kinds.includes("region") && (
        <Resizer last={last} resize={(trail) => picking.busy || picking.run(last.kind, trail, null, last)} />
      )}
      <Problem error={picking.error} />
      {byPosition.length > 0 && (
        <Notice tone="warn">
          Nothing on the page names that {either.format(byPosition)}, so it is found by position. If the page moves
          things around, another will be taken for it.
        </Notice>
      )}
    </div>
  );
}
