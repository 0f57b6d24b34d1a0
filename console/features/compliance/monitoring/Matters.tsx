import { Stack, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  handleMatter,
  MATTER_STATUSES,
  mattersFeed,
  recordMatter,
  type MatterStatus,
  type MatterStep,
  type Offence,
} from '#shared/modules/compliance/monitoring/matters';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { describeSpan, useNow } from '#console/platform/hooks/use-now';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import type { Alert } from './alert';

type Matter = RowOf<typeof mattersFeed>;

const OFFENCES: Record<Offence, string> = {
  moneyLaundering: 'Money laundering',
  terrorismFinancing: 'Terrorism financing',
  sanctions: 'Sanctions evasion',
  fraud: 'Fraud or a scam',
  taxEvasion: 'Tax evasion',
  identity: 'A false identity',
  other: 'Another offence',
};
const STATUSES: Record<MatterStatus, string> = { due: 'Due', lodged: 'Lodged', withdrawn: 'Withdrawn' };
const STEPS: Record<MatterStep, string> = {
  recorded: 'Suspicion recorded',
  noted: 'Note',
  lodged: 'Lodged with the regulator',
  withdrawn: 'Withdrawn',
};

function Deadline({ status, dueAt }: Matter) {
  const leftMs = Date.parse(dueAt) - useNow();
  if (status !== 'due')
    return <StatusChip label={STATUSES[status]} tone={status === 'lodged' ? 'good' : 'ended'} />;
  return leftMs < 0 ? (
    <StatusChip label={`Late by ${describeSpan(-leftMs)}`} tone="bad" />
  ) : (
    <StatusChip label={`Due in ${describeSpan(leftMs)}`} tone="attention" />
  );
}

function RecordMatter({ alertId }: { alertId?: string }) {
  return (
    useMay()(recordMatter.access) && (
      <FormAction
        label="Record a suspicion"
        title="Record a suspicious matter"
        done="Recorded. Its deadline has started"
        schema={recordMatter.body}
        defaults={{ alertId, offence: 'moneyLaundering', grounds: '' }}
        endpoint={recordMatter}
        input={(body) => ({ body })}
      >
        {!alertId && <CompanyInput />}
        <SelectInput
          name="offence"
          label="Suspected offence"
          options={Object.entries(OFFENCES).map(([value, label]) => ({ value, label }))}
        />
        <TextInput
          name="grounds"
          label="Grounds for the suspicion"
          multiline
          minRows={4}
          helperText="Only compliance can see this record. Telling the client is an offence."
        />
      </FormAction>
    )
  );
}

export function MattersOfClient({ alert }: { alert: Alert }) {
  const mayRead = useMay()(mattersFeed.access);
  const matters = useAside(useRows(mattersFeed, mayRead ? { companyId: alert.companyId, limit: 10 } : null));
  return (
    matters && (
      <Panel title="Suspicious matters" action={<RecordMatter alertId={alert.id} />}>
        {matters.length === 0 && <Typography color="textSecondary">None for this client.</Typography>}
        {matters.map((matter) => (
          <Stack key={matter.id} direction="row" sx={{ justifyContent: 'space-between', py: 0.5 }}>
            <ScreenLink to="suspiciousMatter" id={matter.id}>
              {OFFENCES[matter.offence]}
            </ScreenLink>
            <Deadline {...matter} />
          </Stack>
        ))}
      </Panel>
    )
  );
}

const column = columnsFor<Matter>();

const COLUMNS = [
  column.moment('creationTime', 'Recorded'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.custom('offence', 'Suspected', ({ offence }) => OFFENCES[offence], { flex: 2 }),
  column.moment('dueAt', 'Deadline'),
  column.custom('status', 'Status', (matter) => <Deadline {...matter} />, { minWidth: 150 }),
  column.text('receiptNo', 'Receipt'),
];

export function MatterGrid() {
  const url = useUrlFilter(MATTER_STATUSES);
  return (
    <Page
      title="Suspicious matters"
      subtitle="Only compliance can see these. Lodge each with the regulator by its deadline, then record the receipt here."
      actions={<RecordMatter />}
    >
      <FilterBar url={url} labelOf={(status) => STATUSES[status]} />
      <FeedGrid
        name="Suspicious matters"
        feed={mattersFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['dueAt']}
        opens="suspiciousMatter"
        empty="No suspicious matters."
      />
    </Page>
  );
}

const ACTIONS = {
  note: {
    label: 'Add a note',
    reasonLabel: 'Note',
    effect: 'Notes go on the timeline, and cannot be changed.',
  },
  withdraw: {
    label: 'Withdraw',
    tone: 'danger',
    reasonLabel: 'Why there is no suspicion',
    effect: 'The record stays, but is no longer due.',
  },
  lodge: {
    label: 'Record lodgement',
    tone: 'main',
    reasonLabel: "The regulator's receipt number",
    effect: 'Do this once the regulator has accepted the report.',
  },
} as const;

function Detail({ matter }: { matter: Matter }) {
  const format = useFormat();
  const actions = matter.allowedActions.map((action) => {
    const { effect, ...button } = ACTIONS[action];
    return (
      <ConfirmAction
        key={action}
        {...button}
        title={`${button.label}: ${matter.referenceNo}`}
        done="Recorded"
        reason="required"
        endpoint={handleMatter}
        input={(text) => targetOf(matter, { action, text })}
      >
        <Typography>{effect}</Typography>
      </ConfirmAction>
    );
  });
  return (
    <DetailLayout
      title={`${OFFENCES[matter.offence]}: ${matter.companyName}`}
      referenceNo={matter.referenceNo}
      status={<Deadline {...matter} />}
      actions={actions}
      aside={<Timeline entries={matter.timeline} labelOf={(step) => STEPS[step]} />}
    >
      <Panel title="Grounds">
        <Typography sx={{ overflowWrap: 'anywhere' }}>{matter.grounds}</Typography>
      </Panel>
      <Panel title="Details">
        <Facts>
          <Fact label="Deadline" strong>
            {format.moment(matter.dueAt)}
          </Fact>
          <Fact label="Client">
            <ScreenLink to="company" id={matter.companyId}>
              {matter.companyName}
            </ScreenLink>
          </Fact>
          <Fact label="Evidence">
            {matter.alertId && (
              <ScreenLink to="alert" id={matter.alertId}>
                The ticket that it came from
              </ScreenLink>
            )}
          </Fact>
          <Fact label="Receipt" copyable>
            {matter.receiptNo}
          </Fact>
        </Facts>
      </Panel>
    </DetailLayout>
  );
}

export function MatterDetail() {
  return <LiveRecord feed={mattersFeed}>{(matter) => <Detail matter={matter} />}</LiveRecord>;
}
