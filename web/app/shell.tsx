import "./shell.css";
import type { ComponentChildren, JSX } from "preact";
import mark from "../icon.svg";
import { Icon, type IconName } from "../ui/icon.tsx";
import { address } from "./address.ts";
import { useStore } from "./store.ts";

/** A section is current when the first part of the path is one of its `paths`. */
const SECTIONS: { label: string; icon: IconName; paths: string[] }[] = [
  { label: "Home", icon: "home", paths: [""] },
  { label: "Search", icon: "search", paths: ["search"] },
  { label: "Topics", icon: "layers", paths: ["topics", "new-topic"] },
  { label: "Rate", icon: "gauge", paths: ["rate"] },
  { label: "Watches", icon: "eye", paths: ["watches", "new-watch", "import-watches"] },
  { label: "Prices", icon: "tag", paths: ["prices", "new-price"] },
  { label: "Alerts", icon: "bell", paths: ["alerts"] },
];

export function Wordmark(): JSX.Element {
  return (
    <a class="wordmark" href="#/">
      <img src={mark} alt="" width="24" height="24" />
      Vortal
    </a>
  );
}

export function Shell({ readOnly, children }: { readOnly: boolean; children: ComponentChildren }): JSX.Element {
  const [section = ""] = useStore(address).path;
  return (
    <>
      <header class="masthead">
        <button type="button" class="skip button" onClick={() => document.querySelector("main")!.focus()}>
          Skip to content
        </button>
        <Wordmark />
        <nav aria-label="Sections">
          {SECTIONS.map(({ label, icon, paths }) => (
            <a key={label} href={`#/${paths[0]}`} aria-current={paths.includes(section) ? "page" : undefined}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
        {readOnly && <span class="badge">Read-only</span>}
        <a class="to-settings" href="#/settings" aria-current={section === "settings" ? "page" : undefined}>
          <Icon name="sliders" />
          Settings
        </a>
      </header>
      <main tabIndex={-1}>{children}</main>
    </>
  );
}
