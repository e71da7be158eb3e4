import "./topics.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { TextField } from "../ui/form.tsx";
import { capitalised, counted } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { LISTS, type ListName, placeTerm, type TopicDraft } from "./draft.ts";
import { SenseDialog } from "./sense-dialog.tsx";

const MEANINGS: Record<ListName, string> = {
  defining: "A page with one of these is on topic.",
  positive: "These make it likelier.",
  negative: "These count against a page.",
};

/** How each key moves a term: across the lists, and along its own. */
const STEPS: Record<string, [across: number, along: number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** Follows a mouse, pen or finger over the lists until it lets go. */
function followDrag(onOver: (list: ListName, place?: number) => void, onEnd: () => void): void {
  const drag = new AbortController();
  const over = ({ clientX, clientY }: PointerEvent): void => {
    const under = document.elementFromPoint(clientX, clientY);
    const list = under?.closest<HTMLElement>("[data-list]")?.dataset.list;
    const place = under?.closest<HTMLElement>("[data-place]")?.dataset.place;
    if (list) onOver(list as ListName, place === undefined ? undefined : Number(place));
  };
  addEventListener("pointermove", over, drag);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => drag.abort(), drag);
  drag.signal.addEventListener("abort", onEnd);
}

function AddTerm({ list, onAdd }: { list: ListName; onAdd(term: string): void }): JSX.Element {
  const [typed, setTyped] = useState("");
  const add = (): void => {
    for (const term of typed.split(/[,;\t]/)) if (term.trim()) onAdd(term.trim());
    setTyped("");
  };
  // Leaving the field adds too, so that a term typed just before saving is not lost.
  return (
    <div onFocusOut={add}>
      <TextField
        label={`Add a ${list} term`}
        hideLabel
        placeholder="Add a word or phrase"
        value={typed}
        onChange={setTyped}
        onEnter={add}
      />
    </div>
  );
}

function senseLabel(senses: string[] = []): string {
  if (senses.length === 0) return "Sense…";
  return senses[0] === "literal" ? "Literal" : counted(senses.length, "sense");
}

/** The paper's three lists, each in order of importance. */
export function TermLists({ draft }: { draft: Draft<TopicDraft> }): JSX.Element {
  const { value, change } = draft;
  const [dragged, setDragged] = useState<string>();
  const [keyed, setKeyed] = useState<{ term: string; list: ListName }>();
  const [choosingFor, setChoosingFor] = useState<string>();
  const remove = (term: string): void =>
    change((current) => ({ ...placeTerm(current, term), senses: { ...current.senses, [term]: [] } }));
  const put = (term: string, list: ListName, place?: number): void =>
    change((current) => placeTerm(current, term, list, place));
  function startDrag(term: string): void {
    setDragged(term);
    followDrag(
      (list, place) =>
        change((now) => (place === undefined && now[list].includes(term) ? {} : placeTerm(now, term, list, place))),
      () => setDragged(undefined),
    );
  }
  function moveByKey(event: KeyboardEvent, term: string, from: ListName, place: number): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const list = LISTS[LISTS.indexOf(from) + step[0]] ?? from;
    put(term, list, place + step[1]);
    setKeyed({ term, list });
  }
  // A row that moves is put into the document anew, which drops its focus.
  useLayoutEffect(() => {
    if (keyed) document.querySelector<HTMLElement>(`[data-term="${CSS.escape(keyed.term)}"]`)?.focus();
  }, [keyed]);
  return (
    <div class="columns">
      {LISTS.map((list) => (
        <div key={list} class="stack tight term-list" data-list={list}>
          <h3>
            {capitalised(list)} <span class="hint">{MEANINGS[list]}</span>
          </h3>
          <ol aria-label={`${capitalised(list)} terms`}>
            {value[list].map((term, place) => (
              <li key={term} data-place={place} class={term === dragged ? "dragged" : undefined}>
                <button
                  type="button"
                  class="button quiet grip"
                  data-term={term}
                  aria-label={`Move ${term} with the arrow keys`}
                  onPointerDown={() => startDrag(term)}
                  onKeyDown={(event) => moveByKey(event, term, list, place)}
                >
                  <Icon name="grip" />
                </button>
                <span class="one-line">{term}</span>
                <Button kind="quiet" title={`Choose the sense of ${term}`} onClick={() => setChoosingFor(term)}>
                  {senseLabel(value.senses[term])}
                </Button>
                <Button kind="quiet" icon="cross" aria-label={`Remove ${term}`} onClick={() => remove(term)} />
              </li>
            ))}
          </ol>
          <AddTerm list={list} onAdd={(term) => put(term, list)} />
        </div>
      ))}
      <p class="unseen" role="status">
        {keyed && `${keyed.term} is ${keyed.list} term ${value[keyed.list].indexOf(keyed.term) + 1}`}
      </p>
      {choosingFor && <SenseDialog term={choosingFor} draft={draft} onClose={() => setChoosingFor(undefined)} />}
    </div>
  );
}
