import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { clearancesFeed, forgetClearance } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { useMay } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { describeAccount } from './MatchEvidence';

type Clearance = RowOf<typeof clearancesFeed>;

function Forget({ id, partyName, listedName }: Clearance) {
  return (
    useMay()(forgetClearance.access) && (
      <ConfirmAction
        label="Forget"
        title="Forget this false positive?"
        done="Forgotten"
        endpoint={forgetClearance}
        input={() => ({ params: { id } })}
      >
        <Typography>
          {partyName} will alert against {listedName} again, at its next transaction or the next daily
          screening.
        </Typography>
      </ConfirmAction>
    )
  );
}

const column = columnsFor<Clearance>();

const COLUMNS = [
  column.moment('creationTime', 'Cleared'),
  column.custom('companyName', 'Client', ({ companyName }) => companyName ?? 'An applicant', {
    minWidth: 130,
  }),
  column.text('partyName', 'Our party', { minWidth: 120 }),
  column.custom(
    'party',
    'Account',
    ({ party }) => (party ? party.account && describeAccount(party.account) : 'Lapsed: not recorded'),
    { minWidth: 190, sortable: false },
  ),
  column.text('listedName', 'Is not', { minWidth: 110 }),
  column.custom('source', 'List', ({ source }) => LIST_NAMES[source], { minWidth: 90 }),
  column.text('comment', 'Because', { minWidth: 95 }),
  column.text('clearedBy', 'By', { minWidth: 85 }),
  column.actions((clearance) => <Forget {...clearance} />, 96),
];

export function Clearances() {
  const url = useUrlFilter();
  return (
    <>
      <FilterBar url={url} />
      <FeedGrid
        name="False positives"
        feed={clearancesFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        empty="None. A passed match is remembered here until the party, its account or the list's entry changes."
      />
    </>
  );
}
