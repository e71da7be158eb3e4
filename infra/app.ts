import { join, resolve } from "node:path";
import { App } from "aws-cdk-lib";
import { assemble, settingsOf } from "./assemble.ts";
import { bundleFunctions } from "./bundle.ts";

const app = new App();
const code = resolve(join(app.outdir, "functions"));
await bundleFunctions(code, settingsOf(app));
assemble(app, code);
app.synth();
