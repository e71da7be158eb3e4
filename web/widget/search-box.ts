import { ask } from "./ask.ts";
import { countOf, element, optionsOf } from "./options.ts";
import { showBeside } from "./panel.ts";
import styles from "./widget.css?inline";

export interface Settings {
  server: URL;
  topic: string;
  label: string;
  theme?: string;
}

/** Shorter than the pause between words, and longer than that between a quick typist's keys. */
const TYPING_MS = 120;

/** A style sheet made by script, unlike a style element, needs nothing of the page's content security policy. */
function isolate(...children: Node[]): HTMLElement {
  const host = document.createElement("vortal-search");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  root.append(...children);
  // The page cannot see that a field has the focus, and would take what is typed for its shortcuts.
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());
  return host;
}

/** A combobox with a list of results, as in the ARIA Authoring Practices. The focus stays in the field. */
export function searchBox({ server, topic, label, theme = "auto" }: Settings): HTMLElement {
  const field = element("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": "results",
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    placeholder: label,
    maxlength: "500",
    dir: "auto",
    enterkeyhint: "search",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const note = element("p", { "aria-hidden": "true" });
  const list = element("div", { id: "results", role: "listbox", "aria-label": "Results", tabindex: "-1" });
  const panel = element("div", { class: "panel", popover: "manual" }, note, list);
  // Outside the panel, since a region that comes into view with its text is not read out.
  const status = element("p", { role: "status" });

  let options: HTMLAnchorElement[] = [];
  let selected = -1;
  let asking: AbortController | undefined;
  /** The text that the options are for. */
  let answered: string | undefined;
  let opensWhenAnswered = false;
  const isOpen = (): boolean => panel.matches(":popover-open");

  function select(place: number): void {
    options[selected]?.setAttribute("aria-selected", "false");
    selected = place;
    const option = options[place];
    field.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.setAttribute("aria-selected", "true");
    field.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function open(): void {
    if (!note.textContent || !field.matches(":focus")) return;
    showBeside(panel, field);
    field.setAttribute("aria-expanded", String(options.length > 0));
  }

  function close(): void {
    opensWhenAnswered = false;
    select(-1);
    panel.togglePopover(false);
    field.setAttribute("aria-expanded", "false");
  }

  function show(text: string, shown: HTMLAnchorElement[] = []): void {
    select(-1);
    options = shown;
    list.replaceChildren(...shown);
    list.scrollTop = 0;
    note.textContent = text;
    status.textContent = text;
    if (text) open();
    else close();
  }

  /** Each search cancels the one before, so no late reply replaces a newer one. */
  async function search(waitMs: number): Promise<void> {
    asking?.abort();
    asking = new AbortController();
    const [{ signal }, q] = [asking, field.value];
    answered = undefined;
    if (!q.trim()) return show("");
    await new Promise((resume) => setTimeout(resume, waitMs));
    const results = await ask(server, topic, q, signal);
    if (signal.aborted) return;
    if (typeof results === "string") return show(results);
    answered = q;
    const allUrl = `${server}#/portal/${encodeURIComponent(topic)}?${new URLSearchParams({ q })}`;
    show(countOf(results, q.trim()), optionsOf(results, allUrl));
    if (opensWhenAnswered) options[0]?.click();
  }

  function move(by: number): void {
    open();
    if (options.length > 0)
      select(selected < 0 && by < 0 ? options.length - 1 : (selected + by + options.length) % options.length);
  }

  const keys: Record<string, () => void> = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Enter() {
      if (selected >= 0) return options[selected]!.click();
      if (answered === field.value) return isOpen() ? options[0]?.click() : open();
      opensWhenAnswered = true;
      void search(0);
    },
    Escape() {
      asking?.abort();
      if (isOpen()) return close();
      field.value = "";
      void search(0);
    },
  };

  field.addEventListener("keydown", (event) => {
    // With nothing to close or clear, Escape is for a dialog around the box.
    if (event.isComposing || !keys[event.key] || !field.value) return;
    event.preventDefault();
    keys[event.key]!();
  });
  field.addEventListener("input", () => {
    opensWhenAnswered = false;
    select(-1);
    void search(TYPING_MS);
  });
  for (const type of ["focus", "click"]) field.addEventListener(type, open);
  field.addEventListener("blur", close);
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  // A section of this very page opens without leaving it.
  list.addEventListener(
    "click",
    (event) => (event.target as Element).closest("[href]") && !(event.ctrlKey || event.metaKey) && close(),
  );
  const follow = (): unknown => isOpen() && showBeside(panel, field);
  addEventListener("scroll", follow, { capture: true, passive: true });
  visualViewport!.addEventListener("resize", follow);

  return isolate(
    element(
      "div",
      { role: "search", lang: "en", dir: "ltr", "aria-label": label, "data-theme": theme },
      field,
      panel,
      status,
    ),
  );
}
