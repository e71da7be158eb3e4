interface Subject {
  defining: string[];
  positive: string[];
  description?: string;
  siteSearch?: boolean;
}

export const hasNoTerms = ({ defining, positive }: Subject): boolean => defining.length + positive.length === 0;

/** With no terms and no description to go by, every page in scope is on topic. */
export const isSiteSearch = (topic: Subject): boolean =>
  hasNoTerms(topic) && (!topic.description || topic.siteSearch === true);
