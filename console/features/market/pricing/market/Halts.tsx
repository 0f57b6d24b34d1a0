import { Box, Stack, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useState } from 'react';
import type { RowOf } from '#shared/contract/feed';
import { id, pair } from '#shared/contract/fields';
import { haltDealing, haltsFeed, liftHalt } from '#shared/modules/market/pricing/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showPair } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { CompanyInput } from '../../../parties/clients/CompanyInput';
import { PairInput } from '../PairInput';
import { TradingHoursForm } from './TradingHoursForm';

type Halt = RowOf<typeof haltsFeed>;

const scopeOf = ({ currencyPair, companyName }: Halt) =>
  [companyName, currencyPair && showPair(currencyPair)].filter(Boolean).join(' in ') || 'All dealing';

function Lift({ halt }: { halt: Halt }) {
  if (!halt.allowedActions.includes('lift')) return null;
  return (
    <ConfirmAction
      tone="main"
      label="Lift"
      title="Let dealing resume?"
      done="Halt lifted"
      endpoint={liftHalt}
      input={() => ({ params: { id: halt.id } })}
    >
      <Facts>
        <Fact label="Halted">{scopeOf(halt)}</Fact>
        <Fact label="By">{halt.haltedBy}</Fact>
        <Fact label="Because">{halt.reason}</Fact>
      </Facts>
    </ConfirmAction>
  );
}

const column = columnsFor<Halt>();

const COLUMNS = [
  column.moment('creationTime', 'Since'),
  column.custom('id', 'Halted', scopeOf, { flex: 2, minWidth: 170, sortable: false }),
  column.name('reason', 'Reason'),
  column.text('haltedBy', 'By', { minWidth: 130 }),
  column.custom(
    'status',
    'Status',
    ({ liftedBy }) =>
      liftedBy ? (
        <StatusChip tone="ended" label={`Lifted by ${liftedBy}`} />
      ) : (
        <StatusChip tone="bad" label="In force" />
      ),
    { minWidth: 200 },
  ),
  column.actions((halt) => <Lift halt={halt} />, 90),
];

/** Each scope insists on its own field, so that an unfinished choice cannot halt everything. */
const SCOPES = {
  pair: { label: 'A pair', button: 'Halt this pair', schema: haltDealing.body.extend({ pair }) },
  company: {
    label: 'A client',
    button: 'Halt this client',
    schema: haltDealing.body.extend({ companyId: id }),
  },
  all: { label: 'Everything', button: 'Halt all dealing', schema: haltDealing.body },
};
type Scope = keyof typeof SCOPES;

function HaltForm({ scope }: { scope: Scope }) {
  const halt = useCommand(haltDealing);
  const form = useContractForm(SCOPES[scope].schema as typeof haltDealing.body, { reason: '' });
  return (
    <Form
      form={form}
      onSubmit={(body) => halt.run({ body }, 'Dealing halted').then((done) => done && form.reset())}
    >
      {scope === 'pair' && <PairInput />}
      {scope === 'company' && <CompanyInput />}
      <TextInput name="reason" label="Reason" helperText="Clients do not see it." />
      <Submit command={halt}>{SCOPES[scope].button}</Submit>
    </Form>
  );
}

function NewHalt() {
  const [scope, setScope] = useState<Scope>('pair');
  return (
    <Panel title="Halt dealing">
      <Stack spacing={2}>
        <ToggleButtonGroup
          exclusive
          fullWidth
          size="small"
          aria-label="What to halt"
          value={scope}
          onChange={(_, next: Scope | null) => next && setScope(next)}
        >
          {Object.entries(SCOPES).map(([value, { label }]) => (
            <ToggleButton key={value} value={value} sx={{ color: 'text.secondary' }}>
              {label}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
        <HaltForm key={scope} scope={scope} />
      </Stack>
    </Panel>
  );
}

export function Halts() {
  const mayHalt = useMay()(haltDealing.access);
  return (
    <Page
      title="Halts and hours"
      subtitle="A halt stops quotes, bookings and orders at once. Deals that are already booked still settle."
    >
      <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: mayHalt ? '2fr 3fr' : '1fr' }}>
        {mayHalt && <NewHalt />}
        <TradingHoursForm />
      </Box>
      <FeedGrid
        name="Halts"
        feed={haltsFeed}
        filter={{}}
        columns={COLUMNS}
        empty="Dealing has never been halted."
      />
    </Page>
  );
}
