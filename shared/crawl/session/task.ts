import { publish } from "../../index/inbox.ts";
import { INDEX } from "../../index/manifest.ts";
import type { Platform } from "../../ports/platform.ts";
import { findTopicById } from "../../topic/store.ts";
import { wake } from "../../work/due.ts";
import type { Task } from "../../work/task.ts";
import { laneId, parseLaneId } from "../keys.ts";
import { discardHandovers, sendHandovers } from "../lane/exchange.ts";
import { listCommit } from "../lane/journal.ts";
import { LANE, type LaneEffect, type LaneState, REFRESH } from "../lane/state.ts";
import { runTurn } from "./turn.ts";

async function carryOut(effect: LaneEffect, platform: Platform, topicId: string): Promise<void> {
  const { commit, publication, indexBy, sent = [], received = [], refreshAt } = effect;
  if (commit) await listCommit(platform, topicId, commit, commit.events);
  if (publication) await publish(platform, topicId, publication, indexBy);
  else if (indexBy !== undefined) await wake(platform, INDEX, topicId, indexBy);
  if (sent.length > 0) await sendHandovers(platform, topicId, sent);
  if (received.length > 0) await discardHandovers(platform, topicId, received);
  const lanes = new Set([...sent.map(({ to }) => to), ...(effect.wake ?? [])]);
  await Promise.all([...lanes].map((lane) => wake(platform, LANE, laneId(topicId, lane))));
  if (refreshAt !== undefined) await wake(platform, REFRESH, topicId, refreshAt);
}

export const laneTask: Task<LaneState, LaneEffect> = {
  ...LANE,
  async run(turn, platform) {
    const topic = await findTopicById(platform, parseLaneId(turn.id).topicId);
    return topic && runTurn(turn, platform, topic);
  },
  async deliver(effects, platform, id) {
    for (const effect of effects) await carryOut(effect, platform, parseLaneId(id).topicId);
  },
};
