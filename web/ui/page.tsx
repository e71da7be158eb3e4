import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Headed {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}

export function Page({ title, lead, actions, back, children }: Headed & { back?: Link }): JSX.Element {
  useTitle(`${title} · Vortal`);
  return (
    <div class="page">
      <header class="row apart bottom">
        <div class="stack tight">
          {back && (
            <a class="back" href={back.href}>
              <Icon name="back" />
              {back.label}
            </a>
          )}
          <h1>{title}</h1>
          {lead && <p class="lead">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, lead, actions, children }: Headed): JSX.Element {
  return (
    <section class="card stack" aria-label={title}>
      <header class="row apart">
        <div class="stack tight grow">
          <h2>{title}</h2>
          {lead && <p class="hint">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export interface Link {
  href: string;
  label: string;
}

export function Tabs({ label, tabs }: { label: string; tabs: Link[] }): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ href, label }) => (
        <a key={href} href={href} aria-current={href === location.hash.split("?")[0] ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
