import { useRef } from "preact/hooks";

/**
 * The query that a form saves with: the revision that it was opened on, even if the view has loaded a later one.
 * A form that stays open after saving sets it from the reply.
 */
export const useRevision = (revision = "new"): { revision: string } => useRef({ revision }).current;
