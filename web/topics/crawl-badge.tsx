import type { JSX } from "preact";
import { Badge } from "../ui/data.tsx";
import type { Tone } from "../ui/notice.tsx";
import type { Topic } from "./draft.ts";

const STATES: Record<Topic["crawl"]["status"], [label: string, tone: Tone]> = {
  idle: ["Not crawled", "plain"],
  running: ["Crawling", "good"],
  paused: ["Paused", "warn"],
  stopped: ["Stopped", "plain"],
  done: ["Crawled", "plain"],
};

export function CrawlBadge({ crawl }: { crawl: Topic["crawl"] }): JSX.Element {
  const [label, tone] = (crawl.trouble ?? crawl.failure) ? ["In trouble", "bad" as const] : STATES[crawl.status];
  return <Badge tone={tone}>{label}</Badge>;
}
