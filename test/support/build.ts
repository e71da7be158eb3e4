import { execFileSync } from "node:child_process";

/** Tests of the command run what users run, so it is built first. */
export default function build() {
  if (!process.env.VORTAL_SKIP_BUILD) execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
}
