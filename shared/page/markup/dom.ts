import { type Element, isElement } from "../element.ts";

const [ELEMENT, ATTRIBUTE, TEXT, DOCUMENT] = [1, 2, 3, 9];
const [PRECEDING, FOLLOWING] = [2, 4];

type Attributes = DomNode[] & { item(at: number): DomNode | undefined };

/** An element, attribute or text as the W3C's DOM has it, as far as XPath reads that. */
export class DomNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly nodeValue: string | null;
  /** Itself, or the element that it belongs to. */
  readonly element: Element;
  readonly ownerElement: DomNode | undefined;
  readonly parentNode: DomNode | null;
  readonly ownerDocument: DomNode;
  firstChild: DomNode | null = null;
  lastChild: DomNode | null = null;
  previousSibling: DomNode | null = null;
  nextSibling: DomNode | null = null;
  readonly #order: number;
  /** The namespace of each prefix in scope. The default one has the empty prefix. */
  readonly #scope: Record<string, string>;
  #attributes: Attributes | undefined;

  constructor(type: number, name: string, value: string | null, element: Element, order: number, parent?: DomNode) {
    this.nodeType = type;
    this.nodeName = name;
    this.nodeValue = value;
    this.element = element;
    this.ownerElement = type === ATTRIBUTE ? parent : undefined;
    this.parentNode = type === ATTRIBUTE ? null : (parent ?? null);
    this.ownerDocument = parent?.ownerDocument ?? this;
    this.#order = order;
    const outer = parent ? parent.#scope : {};
    const declared = type === ELEMENT ? namespacesDeclaredBy(element) : [];
    this.#scope = declared.length > 0 ? { ...outer, ...Object.fromEntries(declared) } : outer;
  }

  get name(): string {
    return this.nodeName;
  }

  get prefix(): string | null {
    return this.nodeName.includes(":") ? this.nodeName.split(":", 1)[0]! : null;
  }

  get localName(): string {
    return this.nodeName.slice(this.nodeName.indexOf(":") + 1);
  }

  /** A prefix that was never declared stands for itself. */
  get namespaceURI(): string | null {
    const { prefix } = this;
    if (prefix) return this.#scope[prefix] ?? prefix;
    return (this.nodeType === ELEMENT && this.#scope[""]) || null;
  }

  get attributes(): Attributes {
    if (this.#attributes) return this.#attributes;
    const pairs = this.nodeType === ELEMENT ? this.element.attributes : [];
    const nodes: DomNode[] = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const order = this.#order + (at + 1) / pairs.length;
      nodes.push(new DomNode(ATTRIBUTE, pairs[at]!, pairs[at + 1]!, this.element, order, this));
    }
    this.#attributes = Object.assign(nodes, { item: (at: number) => nodes[at] });
    return this.#attributes;
  }

  getAttribute(name: string): string | null {
    return this.element.attribute(name) ?? null;
  }

  compareDocumentPosition(other: DomNode): number {
    return other.#order < this.#order ? PRECEDING : FOLLOWING;
  }
}

export function namespacesDeclaredBy({ attributes }: Element): [prefix: string, namespace: string][] {
  const declared: [string, string][] = [];
  for (let at = 0; at < attributes.length; at += 2)
    if (/^xmlns(:|$)/.test(attributes[at]!)) declared.push([attributes[at]!.slice(6), attributes[at + 1]!]);
  return declared;
}

/** The node of each element of a tree, by the element's index. The root's is the document. */
export function domOf(root: Element): DomNode[] {
  const nodes = [new DomNode(DOCUMENT, "#document", null, root, 0)];
  let order = 0;
  const fill = (parent: DomNode): void => {
    for (const child of parent.element.children) {
      const node = isElement(child)
        ? new DomNode(ELEMENT, child.name, null, child, ++order, parent)
        : new DomNode(TEXT, "#text", child, parent.element, ++order, parent);
      node.previousSibling = parent.lastChild;
      if (parent.lastChild) parent.lastChild.nextSibling = node;
      parent.firstChild ??= node;
      parent.lastChild = node;
      if (!isElement(child)) continue;
      nodes[child.index] = node;
      fill(node);
    }
  };
  fill(nodes[0]!);
  return nodes;
}
