/** Gives each different value the next number, from 0. */
export class Numbering<Value> {
  readonly values: Value[] = [];
  readonly #numbers = new Map<Value, number>();

  constructor(...first: Value[]) {
    for (const value of first) this.numberOf(value);
  }

  find(value: Value): number | undefined {
    return this.#numbers.get(value);
  }

  numberOf(value: Value): number {
    let number = this.#numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.#numbers.set(value, number);
    }
    return number;
  }
}
