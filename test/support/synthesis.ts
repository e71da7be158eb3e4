import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { App } from "aws-cdk-lib";
import cdkJson from "../../cdk.json" with { type: "json" };
import { assemble } from "../../infra/assemble.ts";

/** The CDK app with empty files for its code, written below `folder`. */
export function appIn(folder: string, settings = {}) {
  const root = mkdtempSync(join(folder, "app"));
  const app = new App({
    outdir: join(root, "out"),
    context: { ...cdkJson.context, sender: "a@example.org", operator: "o@example.org", ...settings },
  });
  for (const file of ["api.mjs", "render/render.mjs", "web/assets/index.js"]) {
    mkdirSync(dirname(join(root, "code", file)), { recursive: true });
    writeFileSync(join(root, "code", file), "");
  }
  assemble(app, join(root, "code"));
  return app;
}
