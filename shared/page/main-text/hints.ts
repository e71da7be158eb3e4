/** What an element's tag, role and names suggest that it is. An element's hints are these bits together. */
export const Hint = {
  /** Menus, footers and controls: never content. */
  navigation: 1 << 0,
  /** Beside the text. A manual keeps its notes there, and a news site everything else. */
  aside: 1 << 1,
  /** What surrounds an article: bylines, captions, sharing, adverts and teasers. */
  ancillary: 1 << 2,
  comments: 1 << 3,
  /** Any of the four above. */
  boilerplate: 0b1111,
  main: 1 << 4,
  /** Named as the body of an article. */
  story: 1 << 5,
  article: 1 << 6,
  headline: 1 << 7,
  date: 1 << 8,
  price: 1 << 9,
  buying: 1 << 10,
  product: 1 << 11,
  /** What publishers put on their pages and manuals do not: sharing, comments and adverts. */
  publishing: 1 << 12,
  byline: 1 << 13,
  code: 1 << 14,
  /** A heading's link to itself, which marks a manual. */
  permalink: 1 << 15,
  hidden: 1 << 16,
  /** Named as one whole story. */
  post: 1 << 17,
  section: 1 << 18,
  subhead: 1 << 19,
  /** One of a listing's entries. */
  card: 1 << 20,
  filter: 1 << 21,
  review: 1 << 22,
  description: 1 << 23,
  /** A thread, or a post in one. */
  message: 1 << 24,
  member: 1 << 25,
  content: 1 << 26,
  quotation: 1 << 27,
  definitions: 1 << 28,
  /** Teasers of other pages. */
  related: 1 << 29,
} as const;
