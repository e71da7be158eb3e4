import "./difference.css";
import type { JSX } from "preact";

interface Part {
  kind: "same" | "added" | "removed";
  text: string;
}

/** How much unchanged text stays on each side of a change. */
const CONTEXT = 160;

function abridged(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= 3 * CONTEXT) return text;
  const head = isFirst ? "" : `${text.slice(0, CONTEXT).replace(/\s+\S*$/, "")}\n`;
  const tail = isLast ? "" : `\n${text.slice(-CONTEXT).replace(/^\S*\s+/, "")}`;
  return `${head}…${tail}`;
}

/** Cuts at the line breaks that both sides have, so that the sides stay level. */
function rowsOf(parts: Part[]): Part[][] {
  const rows: Part[][] = [[]];
  parts.forEach(({ kind, text }, place) => {
    const lines = kind === "same" ? abridged(text, place === 0, place === parts.length - 1).split("\n") : [text];
    lines.forEach((line, number) => {
      if (number > 0) rows.push([]);
      if (line) rows.at(-1)!.push({ kind, text: line });
    });
  });
  return rows.filter((row) => row.length > 0);
}

/** The old text beside the new. */
export function Difference({ parts }: { parts: Part[] }): JSX.Element {
  return (
    <table class="difference">
      <thead>
        <tr>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {rowsOf(parts).map((row, number) => (
          <tr key={number} class={row.every(({ kind }) => kind === "same") ? "same" : undefined}>
            <td>
              {row.map(({ kind, text }, at) =>
                kind === "same" ? text : kind === "removed" && <del key={at}>{text}</del>,
              )}
            </td>
            <td>
              {row.map(({ kind, text }, at) =>
                kind === "same" ? text : kind === "added" && <ins key={at}>{text}</ins>,
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Named values, each old beside new. */
export function Changes({
  changes,
}: {
  changes: { label: string; old: string | null; new: string | null }[];
}): JSX.Element {
  return (
    <>
      {changes.map((change) => (
        <p key={change.label}>
          {change.label}: {change.old !== null && change.old !== change.new && <del>{change.old}</del>}{" "}
          <ins>{change.new ?? "gone"}</ins>
        </p>
      ))}
    </>
  );
}
