import type { Screen } from '#console/platform/app-definition';

export function inMenuOrder(groups: object, screens: readonly Screen[]): Screen[] {
  const headings: unknown[] = Object.values(groups);
  const place = (screen: Screen) => headings.indexOf(screen.menu?.group);
  return screens.toSorted((a, b) => place(a) - place(b));
}
