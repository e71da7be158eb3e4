import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { linkHere, replace } from "../app/address.ts";
import { Icon } from "../ui/icon.tsx";

const SHOWN_COMPLETIONS = 5;

/** Clusters, senses, page numbers and insisting belong to the words that they were found for. */
const searchFor = (q: string): void =>
  replace(
    linkHere({ q, page: undefined, cluster: undefined, sense: undefined, exact: undefined, duplicates: undefined }),
  );

export function SearchBox(props: { value: string; placeholder: string; completions: string[] }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!props.value) input.current!.focus();
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      input.current!.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  const complete = (completion: string): void => {
    searchFor(completion);
    input.current!.focus();
  };
  const completions = props.completions.filter((other) => other !== props.value.trim()).slice(0, SHOWN_COMPLETIONS);
  return (
    <search class="search-box">
      <form onSubmit={(event) => event.preventDefault()}>
        <Icon name="search" />
        <input
          ref={input}
          class="input"
          type="search"
          aria-label="Search"
          autocomplete="off"
          autocapitalize="off"
          placeholder={props.placeholder}
          value={props.value}
          onInput={(event) => searchFor(event.currentTarget.value)}
        />
      </form>
      <div class="completions">
        {completions.map((completion) => (
          <button key={completion} type="button" class="button quiet" onClick={() => complete(completion)}>
            {completion}
          </button>
        ))}
      </div>
    </search>
  );
}
