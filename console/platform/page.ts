import { fromEvent, map, type Observable } from 'rxjs';

/** The browser's tab, as the epics need it. */
export interface Page {
  readonly visible$: Observable<boolean>;
  /** Whether the gateway now serves another build. */
  isOutdated(): Promise<boolean>;
  reload(): void;
  /** Loads an app afresh, so that nothing of another user or company stays in memory. */
  open(path: string): void;
}

/** The entry script's name holds a hash of the whole build. */
const buildOf = (page: Document) => page.querySelector('script[type=module]')?.getAttribute('src');

export const browserPage: Page = {
  visible$: fromEvent(document, 'visibilitychange').pipe(map(() => document.visibilityState === 'visible')),
  async isOutdated() {
    const response = await fetch('/', { cache: 'no-store' });
    const served =
      response.ok && buildOf(new DOMParser().parseFromString(await response.text(), 'text/html'));
    return typeof served === 'string' && served !== buildOf(document);
  },
  reload: () => window.location.reload(),
  open: (path) => window.location.replace(path),
};
