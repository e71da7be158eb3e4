import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";

/** With null it lifts the mark. */
export const markPage = (topic: string, id: string, onTopic: boolean | null): Promise<unknown> =>
  api("POST /api/topics/{topic}/marks", { params: { topic }, body: { id, onTopic } });

interface Props {
  topic: string;
  id: string;
  marked?: boolean;
  onMarked?(onTopic: boolean | null): void;
}

/** Marks a result on or off topic. Pressing a mark again lifts it. */
export function Feedback({ topic, id, marked, onMarked }: Props): JSX.Element {
  const [mark, setMark] = useState(marked ?? null);
  useEffect(() => setMark(marked ?? null), [marked]);
  const marking = useAction(async (onTopic: boolean | null) => {
    await markPage(topic, id, onTopic);
    setMark(onTopic);
    onMarked?.(onTopic);
  });
  return (
    <>
      {[true, false].map((onTopic) => (
        <Button
          key={onTopic}
          kind="quiet"
          icon={mark === onTopic ? "tick" : undefined}
          aria-pressed={mark === onTopic}
          busy={marking.busy}
          onClick={() => marking.run(mark === onTopic ? null : onTopic)}
        >
          {onTopic ? "On topic" : "Off topic"}
        </Button>
      ))}
      <Problem error={marking.error} />
    </>
  );
}
