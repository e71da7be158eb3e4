import { type App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { parseSettings, settingsSchema } from "./settings.ts";
import { VortalStack } from "./stack.ts";

/** Adds the stack that the app's context describes. Synthesis then fails on any finding that has no stated reason. */
export function assemble(app: App, codeFolder: string): VortalStack {
  const given = Object.keys(settingsSchema.shape).map((key) => [key, app.node.tryGetContext(key)]);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return new VortalStack(app, parseSettings(Object.fromEntries(given)), codeFolder);
}
