import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { type Loaded, useReply } from "../api/use-load.ts";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, TextField } from "../ui/form.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import type { Topic, TopicDraft } from "./draft.ts";
import { Proposals } from "./proposals.tsx";

type Described = Loaded<ReplyOf<"POST /api/terms/describe">>;

const TYPING_MS = 600;

/** The terms that the description suggests. A saved topic that has terms gets none until its description changes. */
export function useDescribed({ description = "", siteSearch }: TopicDraft, saved?: Topic["definition"]): Described {
  const isSettled = saved?.description === description && saved.defining.length + saved.positive.length > 0;
  const call = !isSettled && !siteSearch && description.trim() !== "" && { body: { description } };
  return useReply("POST /api/terms/describe", call, { settleMs: TYPING_MS });
}

interface Props {
  draft: Draft<TopicDraft>;
  described: Described;
  /** For a new topic: the name that it gets if none is typed. */
  defaultName?: string;
}

export function About({ draft, described, defaultName }: Props): JSX.Element {
  const { defining, positive, description } = draft.value;
  const hasNoTerms = defining.length + positive.length === 0;
  const proposals = described.data?.terms;
  return (
    <Section title="About">
      <TextField
        label="Description"
        rows={2}
        placeholder="Crude oil tankers and their freight rates, but not cruise ships"
        hint="Say in a sentence what the pages are about. That is enough to start: terms and seeds are optional."
        {...draft.bind("description")}
      />
      {hasNoTerms && description && (
        <Checkbox
          label="Keep every page"
          hint="A search of the seeds’ sites, whatever their pages are about. The description is then only for readers."
          {...draft.bind("siteSearch")}
        />
      )}
      <Problem error={described.error} retry={described.reload} />
      {proposals?.length === 0 && <Notice>This names no subject yet.</Notice>}
      {proposals && proposals.length > 0 && (
        <Proposals
          proposals={proposals}
          draft={draft}
          implied={hasNoTerms ? proposals.filter(({ near }) => !near) : []}
        />
      )}
      <div class="columns">
        <TextField
          label="Name"
          required={defaultName === ""}
          disabled={defaultName === undefined}
          placeholder={defaultName || "shipping"}
          {...draft.bind("name")}
        />
        <TextField label="Title" placeholder="Optional" {...draft.bind("title")} />
      </div>
      <Checkbox label="Public" hint="Anyone with the link can search it, with no sign-in." {...draft.bind("public")} />
    </Section>
  );
}
