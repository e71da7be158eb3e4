import { CONNECTIONS_PER_HOST } from "../fetch/pace.ts";
import { publish } from "../index/inbox.ts";
import { INDEX } from "../index/manifest.ts";
import { findTopic } from "../topic/store.ts";
import { wake } from "../work/due.ts";
import type { Task } from "../work/task.ts";
import { keepWarm, listCommit, loadLane } from "./journal.ts";
import { Lane } from "./lane.ts";
import { readRun } from "./run.ts";
import { LANE, type LaneEffect, type LaneState } from "./state.ts";
import { LaneTurn } from "./turn.ts";

export const laneTask: Task<LaneState, LaneEffect> = {
  ...LANE,
  async run(turn, platform) {
    const run = await readRun(platform, turn.id);
    const topic = run && (await findTopic(platform, run.topic));
    const over = turn.state?.run === run?.id && turn.state?.ended;
    if (run?.wish !== "running" || topic?.id !== turn.id || over) return undefined;
    const perHost = platform.config.delayMs > 0 ? 1 : CONNECTIONS_PER_HOST;
    const name = `${turn.id} ${topic.crawl.order}`;
    const lane = await loadLane(platform, topic.id, name, new Lane(topic.crawl.order, perHost));
    const next = await new LaneTurn(turn, platform, topic, run, lane).play();
    if (next !== undefined) keepWarm(platform, name, lane, turn.state!.sequence);
    return next;
  },
  async deliver(effects, platform, topicId) {
    for (const { sequence, events, publication, indexBy } of effects) {
      await listCommit(platform, topicId, sequence, events);
      if (publication) await publish(platform, topicId, publication, indexBy);
      else if (indexBy <= platform.now()) await wake(platform, INDEX, topicId);
    }
  },
};
