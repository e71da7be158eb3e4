import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { useCanEdit } from "../app/session.ts";
import { Feedback } from "../search/feedback.tsx";
import { OutLink } from "../ui/data.tsx";
import { Section } from "../ui/page.tsx";

/** A page marked off topic leaves the results, so this is where its mark can be lifted. */
export function Marks({ topic }: { topic: string }): JSX.Element | null {
  const marks = useReply("GET /api/topics/{topic}/marks", useCanEdit() && { params: { topic } }).data?.marks ?? [];
  if (marks.length === 0) return null;
  return (
    <Section title="Your marks" lead="The topic learns from these. Press a mark again to lift it.">
      <ul class="divided scrolling">
        {marks.map(({ id, title, onTopic }) => (
          <li key={id} class="row">
            <p class="grow">
              <OutLink url={id}>{title || id}</OutLink>
            </p>
            <Feedback topic={topic} id={id} marked={onTopic} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
