import { createRule, RULE_NAMES, rulesFeed } from '#shared/modules/compliance/monitoring/rules';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { describeTest, type Rule } from './rule';

export function RuleText({ test }: Pick<Rule, 'test'>) {
  return describeTest(test, useTenant().baseCurrencyCode, useFormat());
}

export function RuleState({ enabled, mode }: Pick<Rule, 'enabled' | 'mode'>) {
  if (!enabled) return <StatusChip label="Off" tone="ended" />;
  return mode === 'realTime' ? (
    <StatusChip label="Real-time" tone="attention" />
  ) : (
    <StatusChip label="Retrospective" tone="progress" />
  );
}

const column = columnsFor<Rule>();

const COLUMNS = [
  column.name('name', 'Rule'),
  column.custom('mode', 'Runs', (rule) => <RuleState {...rule} />, {
    flex: 0,
    width: 140,
    valueGetter: ({ data }) => data?.enabled && data.mode,
  }),
  column.custom('test', 'Fires on', (rule) => <RuleText {...rule} />, { flex: 6, sortable: false }),
  column.number('version', 'Version', { flex: 0, width: 84 }),
  column.moment('creationTime', 'Changed'),
  column.text('changedBy', 'By'),
];

export function RuleGrid() {
  const add = useMay()(createRule.access) && (
    <ScreenButton to="newRule" variant="contained">
      New rule
    </ScreenButton>
  );
  return (
    <Page
      title="Monitoring rules"
      subtitle={`${Object.keys(RULE_NAMES).length} kinds of rule. Open one to change it, and backtest the change before you save.`}
      actions={add}
    >
      <FeedGrid
        name="Rules"
        feed={rulesFeed}
        filter={{}}
        columns={COLUMNS}
        opens="rule"
        empty="No rules. Transactions are only screened against the lists."
      />
    </Page>
  );
}
