export interface Mail {
  from: string;
  to: string;
  subject: string;
  text: string;
  html: string;
}

/** The server works but will not take this one mail or, with `ofRecipient`, any mail for its address. */
export class MailRejected extends Error {
  ofRecipient = false;
}

export interface Mailer {
  kind: "smtp" | "ses";
  /** Resolves with the mail's id once the server has accepted it, and rejects with the server's reason otherwise. */
  send(mail: Mail): Promise<string>;
}
