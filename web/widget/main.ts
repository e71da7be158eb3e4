import { searchBox } from "./search-box.ts";

// The whole of widget.js, which runs on other people's pages. It defines no global and keeps nothing.

const script = document.currentScript as HTMLScriptElement;
const { topic, target, label = "Search", theme } = script.dataset;

function mount(): void {
  if (!topic) throw new Error('Vortal: the script tag needs data-topic="NAME".');
  const box = searchBox({ server: new URL(".", script.src), topic, label, theme });
  if (target) {
    const parent = document.querySelector(target);
    if (!parent) throw new Error(`Vortal: nothing on this page matches data-target="${target}".`);
    parent.append(box);
  } else if (document.body.contains(script)) script.after(box);
  else document.body.prepend(box);
}

const hasPlace = !target && document.body?.contains(script);
if (hasPlace || document.readyState !== "loading") mount();
else document.addEventListener("DOMContentLoaded", mount);
