import type { RowOf } from '#shared/contract/feed';
import { baseOf } from '#shared/money/pair';
import {
  addProvider,
  closeCover,
  COVER_STATUSES,
  coversFeed,
  providersFeed,
  type CoverStatus,
} from '#shared/modules/dealing/hedging/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useAside } from '#console/platform/hooks/use-loaded';

const STATUSES: Record<CoverStatus, { label: string; tone: Tone }> = {
  sending: { label: 'Sending', tone: 'progress' },
  unanswered: { label: 'No answer', tone: 'attention' },
  filled: { label: 'Filled', tone: 'good' },
  partFilled: { label: 'Part filled', tone: 'attention' },
  rejected: { label: 'Rejected', tone: 'bad' },
};

function CloseCover({ cover: { id, referenceNo, providerName } }: { cover: RowOf<typeof coversFeed> }) {
  return (
    useMay()(closeCover.access) && (
      <ConfirmAction
        label="Stop waiting"
        title={`Stop waiting for ${referenceNo}`}
        done="The cover is closed"
        endpoint={closeCover}
        input={(reason) => ({ params: { id }, body: { reason } })}
        reason="required"
        reasonLabel="What the provider said"
      >
        <p>
          Ask {providerName} first. The cover closes as not filled, and no later report on it is booked. If
          they did fill it, record that deal from Risk and hedging.
        </p>
      </ConfirmAction>
    )
  );
}

const column = columnsFor<RowOf<typeof coversFeed>>();

const COLUMNS = [
  column.reference('referenceNo'),
  column.moment('creationTime', 'Time'),
  column.custom(
    'status',
    'Status',
    ({ status, reason }) => (
      <span title={reason ?? undefined}>
        <StatusChip {...STATUSES[status]} />
      </span>
    ),
    { flex: 0, width: 120 },
  ),
  column.pair('currencyPair'),
  column.custom('side', 'We', ({ side }) => (side === 'buy' ? 'Buy' : 'Sell'), {
    flex: 0,
    width: 44,
    minWidth: 44,
  }),
  column.money('amount', 'Ordered', (cover) => baseOf(cover.currencyPair)),
  column.number('filledAmount', 'Filled', { minWidth: 100 }),
  column.number('rate', 'Rate', { flex: 0, width: 70, minWidth: 70 }),
  column.date('valueDate', 'Value date'),
  column.text('providerName', 'Provider', { flex: 2, minWidth: 130 }),
  // A cover is either a dealer's own or one deal's.
  column.custom(
    'userName',
    'For or by',
    ({ conversionId, conversionReferenceNo, userName }) =>
      conversionId ? (
        <ScreenLink to="conversion" id={conversionId}>
          {conversionReferenceNo}
        </ScreenLink>
      ) : (
        (userName ?? 'Back to back')
      ),
    { minWidth: 116 },
  ),
];
const WITH_ACTIONS = [
  ...COLUMNS,
  column.actions((cover) => cover.status === 'unanswered' && <CloseCover cover={cover} />, 124),
];

export function Covers() {
  const url = useUrlFilter(COVER_STATUSES);
  const providers = useAside(useRows(providersFeed, { sort: 'name' }))?.map(({ name }) => name);
  const byVoice = providers ? ` Dealt with by voice: ${providers.join(', ') || 'none yet'}.` : '';
  const unanswered = useAside(useRows(coversFeed, { status: ['unanswered'] }));
  return (
    <Page
      title="Covers"
      subtitle={`The house's deals with liquidity providers.${byVoice}`}
      actions={
        useMay()(addProvider.access) && (
          <FormAction
            label="Add a provider"
            title="Add a liquidity provider"
            done="The provider is added"
            schema={addProvider.body}
            defaults={{ name: '' }}
            endpoint={addProvider}
            input={(body) => ({ body })}
          >
            <TextInput name="name" label="Name" autoFocus />
          </FormAction>
        )
      }
    >
      <FilterBar url={url} labelOf={(status) => STATUSES[status].label} />
      <FeedGrid
        name="Covers"
        feed={coversFeed}
        filter={url.filter}
        columns={unanswered?.length ? WITH_ACTIONS : COLUMNS}
        empty="No covers. Send one from Risk and hedging."
      />
    </Page>
  );
}
