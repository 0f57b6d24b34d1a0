import { useSearchParams } from 'react-router-dom';

export interface UrlFilter<Status extends string> {
  readonly filter: { readonly search?: string; readonly status?: Status[] };
  readonly statuses: readonly Status[];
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

  function set(name: string, value: string): void {
    const next = new URLSearchParams(window.location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }

  return {
    filter: {
      search: params.get('search')?.slice(0, 100) || undefined,
      status: status.length > 0 ? status : undefined,
    },
    statuses,
    setSearch: (search) => set('search', search),
    setStatus: (next) => set('status', next.join(',') || EVERY_STATUS),
  };
}
