export interface Mail {
  from: string;
  to: string;
  subject: string;
  text: string;
  html: string;
}

export interface Mailer {
  /** Resolves once the mail server has accepted the mail, and rejects with its reason otherwise. */
  send(mail: Mail): Promise<void>;
}
