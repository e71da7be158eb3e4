import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo } from "preact/hooks";
import type { FieldFault } from "../../shared/api/types.ts";
import { faultsOf } from "../api/client.ts";
import { capitalised } from "./format.ts";

/** Why a form was last refused, and the label of each of its fields by the API's name for it. */
export const FormFaults = createContext<{ error?: Error; labels: Map<string, string> }>({ labels: new Map() });

export const isWithin = ({ field }: FieldFault, name: string): boolean => `${field}.`.startsWith(`${name}.`);

/** What the API found wrong with a field, until the field is changed. */
export function useFault(name: string | undefined, label: string, value: unknown): string | undefined {
  const { error, labels } = useContext(FormFaults);
  useLayoutEffect(() => {
    if (!name) return;
    labels.set(name, label);
    return () => void labels.delete(name);
  }, [name, label]);
  const refused = useMemo(() => value, [error]);
  if (!name || value !== refused) return undefined;
  const causes = faultsOf(error).flatMap((fault) => (isWithin(fault, name) ? capitalised(fault.cause) : []));
  return [...new Set(causes)].join("\n") || undefined;
}
