import * as z from "zod";
import { recipientsIn } from "../text/addresses.ts";
import { listSchema } from "../text/schema.ts";

const ADDRESS = /^[^\s\p{Cc}@<>()[\],;:"\\]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u;
export const WEBHOOK_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** A recipient is a mail address or the name of a webhook. */
export const isAddress = (recipient: string): boolean => recipient.includes("@");

/** Takes an address as mail programs copy it, too: `Ann <ann@example.org>` or `mailto:ann@example.org`. */
const bareSchema = z
  .string()
  .trim()
  .max(254)
  .toLowerCase()
  .transform((text) => text.replace(/^mailto:|^[^<>]*<(?=.*>$)|>$/g, ""));

export const addressSchema = bareSchema.refine((text) => ADDRESS.test(text), {
  error: ({ input }) => `"${input}" is not a mail address`,
});

export const recipientSchema = bareSchema.refine((text) => ADDRESS.test(text) || WEBHOOK_NAME.test(text), {
  error: ({ input }) =>
    /^https?:/.test(String(input))
      ? "a webhook's URL is a secret, so give its name here. Name it with: vortal alert webhook add NAME URL"
      : `"${input}" is neither a mail address nor the name of a webhook`,
});

/** The `notify` setting of whatever raises alerts. */
export const notifySchema = listSchema(recipientSchema, 50, recipientsIn);
