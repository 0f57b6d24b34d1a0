import { useNavigate } from 'react-router-dom';
import type { Observable } from 'rxjs';
import type { Feed, FilterOf, Frame, RowOf } from '#shared/contract/feed';
import { usePathTo, type ScreenName } from '#console/platform/app-definition';
import { useFrames } from '#console/platform/hooks/use-feed';
import { LiveGrid, type LiveGridProps } from './LiveGrid';
import { useGridWindow } from './use-grid-window';

interface FeedGridProps<F extends Feed> extends Omit<
  LiveGridProps<RowOf<F, 'staff'>>,
  'changes$' | 'window' | 'source'
> {
  readonly feed: F;
  readonly filter: FilterOf<F>;
  readonly serverSorts?: readonly string[];
  /** The screen that a row opens. */
  readonly opens?: ScreenName;
}

/** A staff grid that shows a feed's rows as they are. Rows computed from prices use `LiveGrid` itself. */
export function FeedGrid<F extends Feed>({ feed, filter, serverSorts, opens, ...grid }: FeedGridProps<F>) {
  const navigate = useNavigate();
  const pathTo = usePathTo();
  const window = useGridWindow(serverSorts);
  const shown = {
    ...filter,
    ...window.filter,
    sort: window.filter.sort ?? (filter as { sort?: string }).sort,
  };
  const frames$: Observable<Frame<RowOf<F, 'staff'>>> = useFrames<F, 'staff'>(feed, shown);
  return (
    <LiveGrid<RowOf<F, 'staff'>>
      onOpen={opens && ((row) => void navigate(pathTo(opens, row.id)))}
      {...grid}
      changes$={frames$}
      window={window}
      source={{ feed, filter: shown }}
    />
  );
}
