import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";

/** Marks a result on or off topic. Pressing a mark again lifts it. */
export function Feedback({ topic, id, marked }: { topic: string; id: string; marked?: boolean }): JSX.Element {
  const [changed, setChanged] = useState<boolean | null>();
  const mark = changed === undefined ? marked : changed;
  const marking = useAction(async (onTopic: boolean | null) => {
    await api("POST /api/topics/{topic}/marks", { params: { topic }, body: { id, onTopic } });
    setChanged(onTopic);
  });
  return (
    <>
      {[true, false].map((onTopic) => (
        <Button
          key={onTopic}
          kind="quiet"
          icon={mark === onTopic ? "tick" : undefined}
          aria-pressed={mark === onTopic}
          onClick={() => marking.run(mark === onTopic ? null : onTopic)}
        >
          {onTopic ? "On topic" : "Off topic"}
        </Button>
      ))}
      <Problem error={marking.error} />
    </>
  );
}
