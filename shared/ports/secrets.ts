/** Keys and passwords, kept apart from the data so that no export or reply can carry them. */
export interface Secrets {
  /** Names are slash-separated words of letters, digits, dots, dashes and underscores. Values hold up to 4 KB. */
  get(name: string): Promise<string | undefined>;
  set(name: string, value: string): Promise<void>;
  delete(name: string): Promise<void>;
  /** Moves in the secrets of a format 1 store, where those were kept elsewhere. Safe to repeat. */
  upgrade?(): Promise<void>;
}

/** The secret that holds a deployment's SMTP server, as a URL with its password. */
export const SMTP_URL_SECRET = "mail/smtp-url";
