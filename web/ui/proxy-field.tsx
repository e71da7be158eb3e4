import type { ComponentProps, JSX } from "preact";
import { TextField } from "./form.tsx";

export function ProxyField(props: Omit<ComponentProps<typeof TextField>, "label">): JSX.Element {
  return (
    <TextField
      label="Proxy"
      inputMode="url"
      placeholder="As the server is set up"
      hint="Such as http://user:password@host:3128. The password is kept secret."
      {...props}
    />
  );
}
