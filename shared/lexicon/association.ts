import { nodeOfSynset, wordGraph } from "./graph.ts";
import { type Graph, NODE_BITS } from "./graph-format.ts";
import type { SynsetId } from "./synset.ts";

/** How strongly every word of WordNet goes with one synset. */
export interface Associations {
  /** By word node, in `STRENGTH_UNIT`s: log(1 + how many times likelier the word is here than anywhere). */
  strengths: Uint8Array;
  /** The mean strength of a word taken at random, which is therefore no evidence. */
  usual: number;
  /** How many words and synsets it is tied to. */
  ties: number;
}

export const STRENGTH_UNIT = 1 / 20;

/** Longer walks gained nothing on the tuning words. */
const STEPS = 8;
/** Each step counts for a little more than the last, since most of the flow has been left behind by then. */
const GROWTH = 1.15;
/** Flow thinner than this for each edge goes no further. A quarter of it gains half a point and takes four times as long. */
const LEAST_FLOW = 2e-6;
/** Added to each word's degree, so that a word met once in all of WordNet is not trusted too far. */
const SMOOTHING = 100;
const NODE_MASK = (1 << NODE_BITS) - 1;

/** The flow at each node after one step, and the nodes that have any. */
interface Front {
  flow: Float32Array;
  nodes: Int32Array;
  size: number;
}

let scratch: { fronts: [Front, Front]; allWords: number } | undefined;

function prepare({ degrees, entries }: Graph): NonNullable<typeof scratch> {
  const front = (): Front => ({
    flow: new Float32Array(degrees.length),
    nodes: new Int32Array(degrees.length),
    size: 0,
  });
  const allWords = degrees.subarray(0, entries.length).reduce((sum, degree) => sum + degree, 0);
  return { fronts: [front(), front()], allWords };
}

/** Moves the flow of `from` one step on, and leaves `from` empty. */
function spread({ starts, edges, degrees }: Graph, from: Front, to: Front): void {
  const { flow, nodes } = to;
  let size = 0;
  for (let at = 0; at < from.size; at++) {
    const node = from.nodes[at]!;
    const held = from.flow[node]!;
    const end = starts[node + 1]!;
    from.flow[node] = 0;
    if (held < LEAST_FLOW * (end - starts[node]!)) continue;
    const share = held / degrees[node]!;
    for (let edge = starts[node]!; edge < end; edge++) {
      const target = edges[edge]! & NODE_MASK;
      if (flow[target] === 0) nodes[size++] = target;
      flow[target]! += share * (edges[edge]! >>> NODE_BITS);
    }
  }
  to.size = size;
}

/**
 * Follows a random walk from a synset through pointers, glosses and the glosses that mention it, and sees at which
 * words it spends its time. It stops at the word node `avoided`: the ambiguous word would lead to its other senses.
 */
export function associationsOf(synset: SynsetId, avoided: number): Associations {
  const graph = wordGraph();
  scratch ??= prepare(graph);
  const { starts, degrees, entries } = graph;
  const start = nodeOfSynset(graph, synset);
  const visits = new Float32Array(entries.length);
  let [front, next] = scratch.fronts;
  [front.nodes[0], front.flow[start], front.size] = [start, 1, 1];
  let total = 0;
  for (let step = 0; step < STEPS; step++) {
    spread(graph, front, next);
    [front, next] = [next, front];
    if (avoided >= 0) front.flow[avoided] = 0;
    const worth = GROWTH ** step;
    for (let at = 0; at < front.size; at++) {
      const node = front.nodes[at]!;
      if (node >= visits.length) continue;
      visits[node]! += worth * front.flow[node]!;
      total += worth * front.flow[node]!;
    }
  }
  front.flow.fill(0);
  const strengths = new Uint8Array(visits.length);
  let usual = 0;
  for (let word = 0; word < visits.length; word++) {
    if (visits[word] === 0) continue;
    const lift = visits[word]! / total / ((degrees[word]! + SMOOTHING) / scratch.allWords);
    strengths[word] = Math.min(255, Math.round(Math.log1p(lift) / STRENGTH_UNIT));
    usual += strengths[word]! * degrees[word]!;
  }
  return { strengths, usual: usual / scratch.allWords, ties: starts[start + 1]! - starts[start]! };
}
