/** Names with runs of digits or mixed case and digits are mostly generated, and change with the site's next release. */
const isLasting = (name: string): boolean =>
  /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d|^(css|sc|jsx)-/i.test(name);

/** Ways to name an element alone, the most lasting first. */
function stepsFor(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const classes = [...element.classList].filter(isLasting).map((name) => `${tag}.${name}`);
  return [...(isLasting(element.id) ? [`#${element.id}`] : []), ...classes, tag];
}

/** The step that tells an element from its siblings. */
function stepAmongSiblings(element: Element): string {
  const siblings = [...(element.parentElement?.children ?? [element])];
  const plain = stepsFor(element).find((step) => siblings.filter((sibling) => sibling.matches(step)).length === 1);
  const place = siblings.filter(({ localName }) => localName === element.localName).indexOf(element) + 1;
  return plain ?? `${CSS.escape(element.localName)}:nth-of-type(${place})`;
}

/** A short selector that matches `target` and nothing else in its page. */
export function selectorFor(target: Element): string {
  const isUnique = (selector: string): boolean => target.ownerDocument.querySelectorAll(selector).length === 1;
  const own = stepsFor(target).find(isUnique);
  if (own) return own;
  const last = stepAmongSiblings(target);
  let path = last;
  for (let ancestor = target.parentElement; ancestor; ancestor = ancestor.parentElement) {
    const steps = stepsFor(ancestor);
    // Skipping the levels between survives a wrapper being added.
    const found = [...steps.map((step) => `${step} ${last}`), ...steps.map((step) => `${step} > ${path}`)].find(
      isUnique,
    );
    if (found) return found;
    path = `${stepAmongSiblings(ancestor)} > ${path}`;
  }
  return path;
}
