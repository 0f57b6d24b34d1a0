import { lazy, type ComponentType } from 'react';

/** A screen that is fetched when it is first opened. */
export function load<Name extends string>(
  file: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await file())[name] }));
}
