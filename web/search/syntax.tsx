import type { JSX } from "preact";

const SYNTAX = [
  ['"exact phrase"', "these words, in this order"],
  ["-word", "leave out pages with it"],
  ["this OR that", "either of them"],
  ["title:word", "in the title"],
  ["site:example.org", "from one site"],
  ["after:2024-01-31", "published since a day"],
];

export function Syntax(): JSX.Element {
  return (
    <section class="syntax" aria-label="Ways to ask">
      <h2 class="eyebrow">Ways to ask</h2>
      <dl class="stack tight">
        {SYNTAX.map(([form, meaning]) => (
          <div key={form}>
            <dt>
              <code>{form}</code>
            </dt>
            <dd class="hint">{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
