/** English function words. They are indexed, for phrases, but say nothing about a subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also am among an and any are as at be because been before being below between
  both but by can cannot could did do does doing down during each either few for from further had has have having he
  her here hers herself him himself his how however i if in into is it its itself just may me might more most much must
  my myself neither no nor not of off on once only onto or other others ought our ours ourselves out over own s same
  shall she should since so some such t than that the their theirs them themselves then there therefore these they this
  those though through thus to too under until up upon very via was we were what when where whereas whether which while
  who whom whose why will with within without would yet you your yours yourself`.split(/\s+/),
);
