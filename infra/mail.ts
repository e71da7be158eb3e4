import { ConfigurationSet, EmailIdentity, Identity, SuppressionReasons } from "aws-cdk-lib/aws-ses";
import { Construct } from "constructs";
import type { Settings } from "./settings.ts";

/** The sender's identity, and the configuration under which SES reports bounces. */
export class Mail extends Construct {
  readonly configuration: ConfigurationSet;

  constructor(scope: Construct, settings: Settings) {
    super(scope, "Mail");
    this.configuration = new ConfigurationSet(this, "Configuration", {
      configurationSetName: settings.name,
      suppressionReasons: SuppressionReasons.BOUNCES_AND_COMPLAINTS,
    });
    if (!settings["sender-verified"]) new EmailIdentity(this, "Sender", { identity: Identity.email(settings.sender) });
  }
}
