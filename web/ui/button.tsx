import type { ButtonHTMLAttributes, JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "role"> {
  kind?: "primary" | "danger" | "quiet";
  icon?: IconName;
  submit?: boolean;
  /** Shows a spinner and ignores clicks, but keeps the focus, which `disabled` would drop. A button that can be busy takes a double click as one. */
  busy?: boolean;
}

export function Button({ kind, icon, submit, busy, children, onClick, ...rest }: Props): JSX.Element {
  return (
    <button
      {...rest}
      type={submit ? "submit" : "button"}
      class={`button ${kind ?? ""}`}
      aria-busy={busy}
      onClick={(event) => (busy || (busy === false && event.detail > 1) ? event.preventDefault() : onClick?.(event))}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
