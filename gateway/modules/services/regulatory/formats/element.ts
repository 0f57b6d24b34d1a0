import { isPlainObject } from 'es-toolkit/predicate';

export type Element = Record<string, unknown>;

/** Leaves out what is empty, at any depth, since a regulator wants no element rather than a blank one. */
export function pruned(element: Element): Element | undefined {
  const children = Object.entries(element)
    .map(([name, value]) => [name, isPlainObject(value) ? pruned(value) : value] as const)
    .filter(([, value]) => Boolean(value));
  return children.length > 0 ? Object.fromEntries(children) : undefined;
}
