import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { SenseList } from "../rate/sense-list.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import type { Draft } from "../ui/draft.ts";
import { Await } from "../ui/notice.tsx";
import { definitionOf, type TopicDraft } from "./draft.ts";

interface Props {
  term: string;
  draft: Draft<TopicDraft>;
  onClose(): void;
}

export function SenseDialog({ term, draft, onClose }: Props): JSX.Element {
  const { defining, positive, negative, senses } = definitionOf(draft.value);
  const meanings = useReply("POST /api/senses/topic", { body: { defining, positive, negative, senses } });
  return (
    <Dialog title={`What do you mean by “${term}”?`} onClose={onClose}>
      <Await loaded={meanings}>
        {({ terms }) => (
          <SenseList
            meaning={terms.find((meaning) => meaning.term.toLowerCase() === term.toLowerCase())!}
            value={draft.value.senses[term] ?? []}
            onChange={(chosen) => draft.change({ senses: { ...draft.value.senses, [term]: chosen } })}
          />
        )}
      </Await>
      <Button kind="primary" onClick={onClose}>
        Done
      </Button>
    </Dialog>
  );
}
