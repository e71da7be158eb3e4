import type { ComponentChildren, JSX } from "preact";
import { useCanEdit } from "../app/session.ts";
import { Icon } from "./icon.tsx";
import type { Link } from "./page.tsx";

/** The way to make something. A read-only token is not shown it. */
export function NewLink({ href, label }: Link): JSX.Element | null {
  if (!useCanEdit()) return null;
  return (
    <a class="button primary" href={href}>
      <Icon name="plus" />
      {label}
    </a>
  );
}

/** A view with nothing to show says what to do next. */
export function Empty(props: { title: string; next?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{props.title}</h2>
      <p>{props.children}</p>
      {props.next}
    </div>
  );
}
