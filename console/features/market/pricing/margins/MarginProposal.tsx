import { Stack, Typography } from '@mui/material';
import { decideMargins, type MarginSchedule } from '#shared/modules/market/pricing/contract';
import { showPair } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { KIND_LABELS, type Margins } from './kinds';

const show = (percent: string | undefined) => (percent === undefined ? 'inherited' : `${percent}%`);

function Differences({ current, proposed }: { current: MarginSchedule; proposed: MarginSchedule }) {
  const kinds = (Object.keys(KIND_LABELS) as (keyof typeof KIND_LABELS)[]).filter(
    (kind) => current[kind] !== proposed[kind],
  );
  const groupsOf = ({ specialGroups = [] }: MarginSchedule) =>
    specialGroups
      .map(({ name, percent, pairs }) => `${name} ${percent}% (${pairs.map(showPair).join(', ')})`)
      .join('; ') || 'none';
  return (
    <Facts>
      {kinds.map((kind) => (
        <Fact key={kind} label={KIND_LABELS[kind]}>{`${show(current[kind])} → ${show(proposed[kind])}`}</Fact>
      ))}
      {groupsOf(current) !== groupsOf(proposed) && (
        <Fact label="Special groups">{`${groupsOf(current)} → ${groupsOf(proposed)}`}</Fact>
      )}
    </Facts>
  );
}

export function MarginProposal({ row }: { row: Margins }) {
  if (!row.proposal) return null;
  const differences = <Differences current={row.margins} proposed={row.proposal.margins} />;
  const decision = (action: 'approve' | 'reject', label: string, done: string) =>
    row.allowedActions.includes(action) && (
      <ConfirmAction
        tone={action === 'approve' ? 'main' : 'danger'}
        label={label}
        title={`${label} these margins for ${row.name}?`}
        done={done}
        endpoint={decideMargins}
        input={() => targetOf(row, { action })}
      >
        {differences}
      </ConfirmAction>
    );

  return (
    <Panel
      title="Waiting for a second person"
      action={
        <Stack direction="row" spacing={1}>
          {decision('reject', 'Reject', 'Change rejected')}
          {decision('approve', 'Approve', 'Margins changed')}
        </Stack>
      }
    >
      <Typography color="textSecondary">
        {row.proposal.by} proposed a change that includes a negative margin.
      </Typography>
      {differences}
    </Panel>
  );
}
