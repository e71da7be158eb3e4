/**
 * WordNet as one weighted graph. Its nodes are the words (stems) of all names and glosses, then the two-word names,
 * then the synsets. An edge joins a synset to each word of its entry and to each synset that it points to.
 */
export interface Graph {
  /** An open-addressed table from a word's hash to its node, as pairs of a hash and the node plus one. */
  slots: Int32Array;
  /** By word: how many synsets' entries hold it. */
  entries: Int32Array;
  /** The ids of the last nodes, in rising order. */
  synsets: Int32Array;
  /** By node: where its edges start, with one more for the end of the last. */
  starts: Int32Array;
  /** The target node in the low `NODE_BITS`, and the weight above them. */
  edges: Int32Array;
  /** By node: the sum of its edges' weights. */
  degrees: Int32Array;
}

export const GRAPH_FILE = "wordnet.graph";
export const NODE_BITS = 19;
export const SLOTS = 1 << 18;

const SECTIONS = ["slots", "entries", "synsets", "starts", "edges", "degrees"] as const;

/** Where a hash is in `slots`, or would go. */
export function slotOf(slots: Int32Array, hash: number): number {
  let slot = hash & (SLOTS - 1);
  while (slots[2 * slot + 1] !== 0 && slots[2 * slot] !== (hash | 0)) slot = (slot + 1) & (SLOTS - 1);
  return 2 * slot;
}

/** Each section's length, then the sections. */
export function encodeGraph(graph: Graph): Buffer {
  const sections = SECTIONS.map((name) => graph[name]);
  const parts = [Int32Array.from(sections, ({ length }) => length), ...sections];
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

/** Gives views of the bytes, so it takes no time. */
export function decodeGraph(bytes: Buffer): Graph {
  const numbers = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const graph = {} as Graph;
  let start: number = SECTIONS.length;
  SECTIONS.forEach((name, section) => {
    graph[name] = numbers.subarray(start, start + numbers[section]!);
    start += numbers[section]!;
  });
  return graph;
}
