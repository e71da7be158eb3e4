import { rememberedStore } from "./store.ts";

/** "light" or "dark". Unset, the system decides. */
export const theme = rememberedStore("theme");

export function applyTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = theme.get() ?? "";
  };
  apply();
  theme.subscribe(apply);
}
