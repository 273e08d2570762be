// A vector that comes and goes, such as a report's wall, is kept while it is away, so that it makes no garbage.

const kept = new WeakMap<object, object>();

export function keep(owner: object, vector: object | undefined): void {
  if (vector) kept.set(owner, vector);
}

export const take = (owner: object): object | undefined => kept.get(owner);
