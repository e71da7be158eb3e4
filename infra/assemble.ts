import { type App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { parseSettings, type Settings, settingsSchema } from "./settings.ts";
import { VortalStack } from "./stack.ts";

export const settingsOf = (app: App): Settings =>
  parseSettings(Object.fromEntries(Object.keys(settingsSchema.shape).map((key) => [key, app.node.tryGetContext(key)])));

/** Adds the stack that the app's context describes. Synthesis then fails on any finding that has no stated reason. */
export function assemble(app: App, codeFolder: string): VortalStack {
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return new VortalStack(app, settingsOf(app), codeFolder);
}
