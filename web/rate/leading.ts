interface Quoted {
  where: string;
  offset: number;
  excerpt: string;
}

/** The evidence that is shown at first: the first piece, and the next whose excerpt is of other words. */
export function leadingOf<Piece extends Quoted>([first, ...rest]: Piece[]): Piece[] {
  if (!first) return [];
  const second = rest.find(
    ({ where, offset }) => where !== first.where || Math.abs(offset - first.offset) >= first.excerpt.length,
  );
  return second ? [first, second] : [first];
}
