import type { JSX } from "preact";

const SYNTAX = [
  ['"exact phrase"', "these words, in this order"],
  ["-word", "leave out pages with it"],
  ["this OR that", "either of them"],
  ["auto*", "words that start so"],
  ["title:word", "in the title"],
  ["site:example.org/docs", "from one site, or a part of it"],
  ["lang:de", "in one language"],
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
