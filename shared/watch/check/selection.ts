import { isAbout, type Verdicts } from "../about/verdicts.ts";
import { wholeText } from "../items/item.ts";
import { type Evaluation, evaluateRule, type Facts } from "../rules/evaluate.ts";
import type { Rule } from "../rules/syntax.ts";
import type { News } from "./news.ts";

/** What a rule made of a check's news. */
export interface Selection extends Evaluation {
  kept: News[];
}

export interface Offered {
  news: News[];
  isList: boolean;
  verdicts?: Verdicts;
}

/** The kinds of news that a rule asks about one by one. On a page that is no list, only `about` makes it do so. */
export function kindsAskedBy({ uses }: Rule, isList: boolean): News["kind"][] {
  if (!isList) return uses.has("about") ? ["added"] : [];
  const asks = {
    added: uses.has("added") || uses.has("unseen") || uses.has("about"),
    edited: uses.has("edited"),
    removed: uses.has("removed"),
  };
  return (["added", "edited", "removed"] as const).filter((kind) => asks[kind]);
}

/** Runs a rule on each piece of news that it asks about, so that `about("x") and not added("y")` speaks of one item. */
export function select(rule: Rule, facts: Facts, { news, isList, verdicts }: Offered): Selection {
  const kinds = kindsAskedBy(rule, isList);
  if (kinds.length === 0) return { ...evaluateRule(rule, facts), kept: isList ? news : [] };
  const factsOf = (some: News[]): Facts => {
    const textOf = (kind: News["kind"]): string | undefined =>
      some.length > 0 ? some.flatMap((it) => (it.kind === kind ? wholeText(it.item) : [])).join("\n") : undefined;
    const about: Facts["about"] = (subject) => some.some(({ item }) => isAbout(verdicts, item, subject));
    const added = textOf("added");
    const texts = isList ? { added, unseen: added, edited: textOf("edited"), removed: textOf("removed") } : { added };
    return { ...facts, ...texts, about: some.length > 0 ? about : undefined };
  };
  const asked = news.filter(({ kind }) => kinds.includes(kind));
  if (asked.length === 0) return { ...evaluateRule(rule, factsOf([])), kept: [] };
  const shared = new Map();
  const evaluations = asked.map((one) => evaluateRule({ ...rule, message: undefined }, factsOf([one]), { shared }));
  const kept = asked.filter((_, at) => evaluations[at]!.fired);
  const { why, ...decided } = evaluateRule(rule, factsOf([kept[0] ?? asked[0]!]), { told: factsOf(kept) });
  const share = asked.length > 1 ? `It holds for ${kept.length} of ${asked.length}. For the first: ` : "";
  return { ...decided, why: share + why, kept };
}
