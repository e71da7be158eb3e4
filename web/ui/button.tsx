import type { ButtonHTMLAttributes, JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "role"> {
  kind?: "primary" | "danger" | "quiet";
  icon?: IconName;
  submit?: boolean;
  /** Shows a spinner and ignores clicks, but keeps the focus, which `disabled` would drop. */
  busy?: boolean;
}

export function Button({ kind, icon, submit, busy, children, onClick, ...rest }: Props): JSX.Element {
  return (
    <button
      {...rest}
      type={submit ? "submit" : "button"}
      class={`button ${kind ?? ""}`}
      aria-busy={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
