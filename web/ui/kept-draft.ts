import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { token } from "../api/client.ts";
import { type Draft, useDraft } from "./draft.ts";

export interface KeptDraft<T> extends Draft<T> {
  /** To save with: the revision that the draft began from, even if the view has loaded a later one. */
  query: { revision: string };
  /** It was left unsaved on an earlier visit. */
  isResumed: boolean;
  /** For a form that stays open: goes on from what it has just saved. */
  restart(value: T, revision: string): void;
  /** Goes back to what is saved. */
  discard(): void;
  /** For when it has been saved, or what it edits removed. */
  forget(): void;
}

interface Kept {
  value: unknown;
  revision: string;
}

const PREFIX = `vortal:${location.pathname}:draft:`;
/** A secret setting that is not empty, or an address with a login or a key in it. */
const SECRET =
  /"(headers|cookie|proxy|smtpUrl|key|password|steps|body)":(?!""|\[\]|\{\}|null)|:[^\s/"@]*@|\/\/[^\s/"]*@|[?&][\w-]*(key|token|secret|sig|pass|auth)\w*=/i;

/** Drafts that hold a secret are never stored, so closing or reloading the tab asks first. */
const inMemory = new Map<string, Kept>();
addEventListener("beforeunload", (event) => inMemory.size > 0 && event.preventDefault());

function forget(key: string): void {
  inMemory.delete(key);
  sessionStorage.removeItem(key);
}

function keep(key: string, kept: Kept): void {
  forget(key);
  const json = JSON.stringify(kept);
  if (SECRET.test(json)) inMemory.set(key, kept);
  else sessionStorage.setItem(key, json);
}

const recall = (key: string): Kept | null => inMemory.get(key) ?? JSON.parse(sessionStorage.getItem(key) ?? "null");

token.subscribe(() => {
  if (token.get()) return;
  for (const key of [...inMemory.keys(), ...Object.keys(sessionStorage)]) if (key.startsWith(PREFIX)) forget(key);
});

/**
 * A draft that is still there when the user comes back to this address in this tab. `revision` is that of what it
 * edits, and `form` tells several forms of one view apart.
 */
export function useKeptDraft<T extends object>(initial: T, revision = "new", form = ""): KeptDraft<T> {
  const key = useMemo(() => PREFIX + form + location.hash, []);
  const [resumed, setResumed] = useState(() => recall(key));
  const draft = useDraft((resumed?.value as T | undefined) ?? initial);
  const query = useRef({ revision: resumed?.revision ?? revision }).current;
  const saved = useRef(initial);
  useEffect(() => {
    if (JSON.stringify(draft.value) === JSON.stringify(saved.current)) forget(key);
    else keep(key, { value: draft.value, ...query });
  }, [draft.value]);
  function restart(value: T, from: string): void {
    forget(key);
    setResumed(null);
    saved.current = value;
    query.revision = from;
    draft.replace(value);
  }
  return {
    ...draft,
    query,
    isResumed: resumed !== null,
    restart,
    discard: () => restart(initial, revision),
    forget: () => forget(key),
  };
}
