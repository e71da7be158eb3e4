import { Duration, Fn, RemovalPolicy } from "aws-cdk-lib";
import { EventBus, Rule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import {
  ConfigurationSet,
  EmailIdentity,
  EmailSendingEvent,
  EventDestination,
  Identity,
  SuppressionReasons,
} from "aws-cdk-lib/aws-ses";
import { Construct } from "constructs";
import { type Common, Handler } from "./handler.ts";
import { hasService, whereAvailable } from "./regions.ts";
import type { Settings } from "./settings.ts";

/** The sender's identity, and the way back for mail that was not delivered. */
export class Mail extends Construct {
  /** Empty in a region without SES. */
  readonly configurationName: string = "";

  constructor(scope: Construct, settings: Settings) {
    super(scope, "Mail");
    if (!hasService("SES", process.env.CDK_DEFAULT_REGION)) return;
    if (!settings["sender-verified"]) {
      // Whatever later takes it out of the stack must not stop the mail.
      new EmailIdentity(this, "Sender", { identity: Identity.email(settings.sender) }).applyRemovalPolicy(
        RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
      );
    }
    const configuration = new ConfigurationSet(this, "Configuration", {
      configurationSetName: settings.name,
      suppressionReasons: SuppressionReasons.BOUNCES_AND_COMPLAINTS,
    });
    configuration.addEventDestination("Failures", {
      destination: EventDestination.eventBus(EventBus.fromEventBusName(this, "Bus", "default")),
      events: [EmailSendingEvent.BOUNCE, EmailSendingEvent.COMPLAINT, EmailSendingEvent.REJECT],
    });
    const { logicalId } = whereAvailable(this, "SES");
    this.configurationName = Fn.conditionIf(logicalId, configuration.configurationSetName, "").toString();
  }

  recordBounces(common: Common): Handler {
    const handler = new Handler(this, "bounce", common, Duration.minutes(1));
    new Rule(this, "OnFailure", {
      eventPattern: {
        source: ["aws.ses"],
        detail: { mail: { tags: { "ses:configuration-set": [common.stackName] } } },
      },
      targets: [new LambdaFunction(handler.function)],
    });
    return handler;
  }
}
