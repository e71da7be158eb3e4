import { join } from "node:path";
import { parseRobots } from "../../shared/fetch/robots-rules.ts";
import { type Figure, readJsonLines } from "./evaluation.ts";

export default async function evaluate(data: string): Promise<Figure[]> {
  const cases = readJsonLines(join(data, "robots/cases.jsonl.gz")).filter(({ type }) => type === "standard");
  const wrong = cases.filter(({ robots_base64, user_agent, url, expected }) => {
    const rules = parseRobots(new URL(url).origin, Buffer.from(robots_base64, "base64"), user_agent);
    return rules.allows(new URL(url)) !== (expected === "allowed");
  });
  // These expect /robots.txt itself to be barred, or a path to be matched before it is percent-encoded.
  const againstTheRfc = ({ url, expected }) => expected !== "allowed" && /\/robots\.txt$|[^ -~]/.test(url);
  return [
    {
      label: `standard cases passed, of ${cases.length}`,
      value: cases.length - wrong.length,
      baseline: "robots-parser 366",
    },
    {
      label: "failed, those that conflict with RFC 9309 aside",
      value: wrong.filter((each) => !againstTheRfc(each)).length,
      target: "0",
    },
  ];
}
