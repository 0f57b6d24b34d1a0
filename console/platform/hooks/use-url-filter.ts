import { useSearchParams } from 'react-router-dom';
import { datedRanges, type Ranges } from '#shared/contract/ranges';

export interface UrlFilter<Status extends string> {
  readonly filter: { readonly search?: string; readonly status?: Status[] };
  /** For a feed that takes them. */
  readonly ranges: Ranges;
  readonly statuses: readonly Status[];
  /** Changes those that are named. */
  readonly setRanges: (ranges: Ranges) => void;
  readonly setSearch: (search: string) => void;
  readonly setStatus: (status: readonly Status[]) => void;
}

const EVERY_STATUS = 'all';

/** A list's filter lives in the URL, so that it survives a reload and can be sent to a colleague. */
export function useUrlFilter<Status extends string = never>(
  statuses: readonly Status[] = [],
  byDefault: readonly Status[] = [],
): UrlFilter<Status> {
  const [params, setParams] = useSearchParams();
  const chosen = params.get('status')?.split(',') ?? byDefault;
  const status = statuses.filter((each) => chosen.includes(each));

  function set(values: Record<string, string | undefined>): void {
    const next = new URLSearchParams(window.location.search);
    for (const [name, value] of Object.entries(values)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  }

  return {
    filter: {
      search: params.get('search')?.slice(0, 100) || undefined,
      status: status.length > 0 ? status : undefined,
    },
    ranges: Object.fromEntries(
      Object.entries(datedRanges).map(([name, field]) => [
        name,
        field.safeParse(params.get(name) ?? undefined).data,
      ]),
    ),
    statuses,
    setRanges: set,
    setSearch: (search) => set({ search }),
    setStatus: (next) => set({ status: next.join(',') || EVERY_STATUS }),
  };
}
