import { Button, Stack, Typography } from '@mui/material';
import { Link, useNavigate } from 'react-router-dom';
import {
  PROPOSAL_KINDS,
  REJECTED_IN_INBOX,
  type Objection,
  type ProposalKind,
} from '#shared/access/proposals';
import type { RowOf } from '#shared/contract/feed';
import { proposalsFeed, rejectProposal } from '#shared/modules/parties/inbox/contract';
import { usePathTo, type ScreenName } from '#console/platform/app-definition';
import { showMoney } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    connections: true;
    debts: true;
  }
}

type Proposal = RowOf<typeof proposalsFeed, 'staff'>;

/** Each is decided on its subject's own screen, which has the evidence and the current figure. */
const DECIDED_ON: Record<ProposalKind, ScreenName> = {
  staffChange: 'staffChange',
  connection: 'connections',
  company: 'company',
  creditLimit: 'facility',
  goodwill: 'goodwill',
  manualJournal: 'manualJournal',
  debt: 'debts',
  margins: 'margins',
  curve: 'curves',
  volatility: 'optionPricing',
  application: 'application',
  personalApplication: 'application',
  referredApplication: 'application',
  diligenceReview: 'diligenceReview',
  freezeRelease: 'alert',
  creditCheck: 'conversion',
  rollover: 'rollover',
  correction: 'conversion',
  optionQuote: 'optionQuotation',
  optionAction: 'option',
  cover: 'cover',
  default: 'marginCall',
  collectionAccount: 'collectionAccount',
  fundingAccount: 'fundingAccount',
  earlyRelease: 'company',
  deposit: 'deposit',
  dishonour: 'deposit',
  allocation: 'suspense',
  refund: 'refund',
  refundFailure: 'refund',
  payingAccount: 'channel',
  authorisationRules: 'authorisationRules',
  payment: 'authorisation',
  paymentOutcome: 'completion',
  resend: 'bankFile',
  cashTransfer: 'cashTransfer',
  cashPayment: 'cashTransfer',
  statement: 'statementImport',
  match: 'match',
  clientMoney: 'clientMoney',
  movedClients: 'moveIn',
  movedRecords: 'moveIn',
};

const TABS: Partial<Record<ProposalKind, string>> = {
  authorisationRules: '2',
  match: 'approvals',
  volatility: 'volatility',
  earlyRelease: 'accounts',
};

const WHY_NOT: Record<Objection, string> = {
  made: 'Your own',
  approved: 'You have approved it',
  concerned: 'It concerns you',
  admitted: 'You admitted its user',
  role: 'For another role',
};

/** Where the screen is a list, it opens narrowed to the record. */
function useDecisionPath() {
  const pathTo = usePathTo();
  return ({ kind, subjectId, companyId, referenceNo }: Proposal) => {
    const screen = DECIDED_ON[kind];
    const path = pathTo(screen, screen === 'company' && companyId ? companyId : subjectId);
    if (TABS[kind]) return `${path}?tab=${TABS[kind]}`;
    return path.includes(subjectId) || !referenceNo ? path : `${path}?search=${referenceNo}&status=all`;
  };
}

function Decision({ proposal }: { proposal: Proposal }) {
  const { id, kind, summary, referenceNo, objection } = proposal;
  const label = objection === 'made' ? 'Withdraw' : 'Reject';
  return (
    <>
      {kind in REJECTED_IN_INBOX && (
        <ConfirmAction
          label={label}
          title={`${label} what is proposed for ${referenceNo ?? ''}`}
          done="It no longer waits"
          reason="required"
          endpoint={rejectProposal}
          input={(reason) => ({ params: { id }, body: { reason } })}
        >
          <Typography>{summary}. This will not happen, unless someone proposes it again.</Typography>
        </ConfirmAction>
      )}
      <Button
        component={Link}
        to={useDecisionPath()(proposal)}
        size="small"
        variant={objection ? 'text' : 'contained'}
      >
        {objection ? WHY_NOT[objection] : 'Decide'}
      </Button>
    </>
  );
}

function Lines({ lines: [first, ...others] }: { lines: readonly (string | null)[] }) {
  return (
    <Stack sx={{ py: 0.75, whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      <Typography variant="body2">{first}</Typography>
      <Typography variant="body2" color="textSecondary">
        {others.filter(Boolean).join(' · ')}
      </Typography>
    </Stack>
  );
}

const textOf = ({ value, currencyCode }: Proposal['figures'][number]) =>
  currencyCode ? showMoney(value, currencyCode) : value;

function Figures({ figures }: Pick<Proposal, 'figures'>) {
  return (
    <Stack sx={{ py: 0.75, whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      {figures.map((figure) => (
        <Stack
          key={figure.label}
          direction="row"
          sx={{ justifyContent: 'space-between', columnGap: 1, flexWrap: 'wrap' }}
        >
          <Typography variant="body2" color="textSecondary">
            {figure.label}
          </Typography>
          <Typography variant="body2" sx={{ ml: 'auto' }}>
            {textOf(figure)}
          </Typography>
        </Stack>
      ))}
    </Stack>
  );
}

const column = columnsFor<Proposal>();
const COLUMNS = [
  column.moment('creationTime', 'Proposed'),
  column.custom(
    'summary',
    'What',
    ({ summary, kind, referenceNo }) => <Lines lines={[summary, PROPOSAL_KINDS[kind].label, referenceNo]} />,
    { flex: 3, minWidth: 220, autoHeight: true },
  ),
  column.custom('companyName', 'Client', ({ companyName }) => <Lines lines={[companyName]} />, {
    flex: 1.5,
    minWidth: 130,
    autoHeight: true,
  }),
  column.custom('proposedBy', 'By', ({ proposedBy }) => <Lines lines={[proposedBy]} />, {
    minWidth: 110,
    autoHeight: true,
  }),
  column.custom('figures', 'Effect when proposed', ({ figures }) => <Figures figures={figures} />, {
    flex: 2,
    minWidth: 220,
    autoHeight: true,
    sortable: false,
    valueGetter: ({ data }) => data?.figures.map((figure) => `${figure.label} ${textOf(figure)}`).join(', '),
  }),
  column.actions((proposal) => <Decision proposal={proposal} />, 200),
];

export function Inbox() {
  const [url, navigate, pathOf] = [useUrlFilter(), useNavigate(), useDecisionPath()];
  return (
    <Page title="Inbox" subtitle="What waits for a second person, of the kinds that you may decide.">
      <FilterBar url={url} />
      <FeedGrid
        name="Inbox"
        feed={proposalsFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        onOpen={(proposal) => void navigate(pathOf(proposal))}
        empty="Nothing waits for a second person."
      />
    </Page>
  );
}
