import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api, finishJob } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { type Draft, urlSources } from "../ui/draft.ts";
import { TextField } from "../ui/form.tsx";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Failures, Problem } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import type { TopicDraft } from "./draft.ts";
import { Proposals } from "./proposals.tsx";

/** Mines terms from example pages, or expands those there are by latent semantic analysis. */
export function SuggestTerms({ draft, hasPages }: { draft: Draft<TopicDraft>; hasPages: boolean }): JSX.Element {
  const examples = useKeptDraft({ relevant: "", irrelevant: "", control: "" }, "new", "examples");
  const [failures, setFailures] = useState<{ id: string; error: string }[]>([]);
  async function sample(urls: string): Promise<string[]> {
    if (!urls.trim()) return [];
    const ticket = await api("POST /api/samples", { body: { sources: urlSources(urlsIn(urls)) } });
    const failed = (await finishJob(ticket)).flatMap((step) => step.failures);
    setFailures((earlier) => [...earlier, ...failed]);
    return [ticket.job];
  }
  const proposing = useJob(async (way: "mine" | "expand") => {
    const { name, description, defining, positive, negative } = draft.value;
    const given = examples.value;
    setFailures([]);
    if (way === "expand" && hasPages) {
      return api("POST /api/terms/expand", { body: { description, defining, positive, negative, topic: name } });
    }
    if (!given.relevant.trim()) throw new Error("List some pages that are on topic first, one address to a line.");
    const [relevant, irrelevant, control] = await Promise.all([
      sample(given.relevant),
      sample(given.irrelevant),
      sample(given.control),
    ]);
    if (way === "mine") return api("POST /api/terms/mine", { body: { relevant, irrelevant, control } });
    const samples = [...relevant, ...irrelevant, ...control];
    return api("POST /api/terms/expand", { body: { description, defining, positive, negative, samples } });
  });
  return (
    <details>
      <summary>Have terms suggested</summary>
      <div class="stack">
        <div class="columns">
          <TextField
            label="Pages on topic"
            rows={3}
            hint="One address to a line. Ten is plenty."
            {...examples.bind("relevant")}
          />
          <TextField
            label="Near misses"
            rows={3}
            hint="Optional: pages that only look related."
            {...examples.bind("irrelevant")}
          />
          <TextField
            label="Unrelated pages"
            rows={3}
            hint="Optional: they show which words are common."
            {...examples.bind("control")}
          />
        </div>
        <div class="row">
          <Button busy={proposing.busy} onClick={() => proposing.run("mine")}>
            Mine terms from these pages
          </Button>
          <Button busy={proposing.busy} onClick={() => proposing.run("expand")}>
            Expand my terms from {hasPages ? "the crawled pages" : "these pages"}
          </Button>
        </div>
        <Progress of={proposing}>Reading the pages</Progress>
        <Problem error={proposing.error} />
        <Failures failures={failures} />
        {proposing.result && <Proposals proposals={proposing.result} draft={draft} />}
      </div>
    </details>
  );
}
