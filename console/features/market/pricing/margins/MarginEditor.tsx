import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import { Box, Button, IconButton, Stack, Typography } from '@mui/material';
import { useFieldArray } from 'react-hook-form';
import { z } from 'zod';
import {
  hasNegativeMargin,
  marginIn,
  marginSchedule,
  marginsFeed,
  setCompanyMargins,
  setTenantMargins,
  TENANT_MARGINS_ID,
  type MarginSchedule,
} from '#shared/modules/market/pricing/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { LiveRecord } from '#console/ui/DetailLayout';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { useAside } from '#console/platform/hooks/use-loaded';
import { PairsInput } from '../PairInput';
import { KIND_LABELS, type Margins } from './kinds';
import { MarginProposal } from './MarginProposal';

const KINDS = Object.keys(KIND_LABELS) as (keyof typeof KIND_LABELS)[];
const IN_PERCENT = {
  input: { endAdornment: '%' },
  htmlInput: { inputMode: 'decimal' },
  inputLabel: { shrink: true },
} as const;

/** An empty box means that the margin is inherited. */
const withoutBlanks = (values: MarginSchedule): MarginSchedule =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));
const formSchema = z.custom<MarginSchedule>().transform(withoutBlanks).pipe(marginSchedule);

function SpecialGroups({ disabled }: { disabled: boolean }) {
  const { fields, append, remove } = useFieldArray<MarginSchedule>({ name: 'specialGroups' });
  return (
    <Panel
      title="Special groups"
      action={
        <Button disabled={disabled} onClick={() => append({ name: '', percent: '', pairs: [] })}>
          Add a group
        </Button>
      }
    >
      {fields.length === 0 && (
        <Typography color="textSecondary">
          None. A group gives some pairs their own margin, for every kind of deal.
        </Typography>
      )}
      <Stack spacing={2}>
        {fields.map(({ id }, index) => (
          <Stack key={id} direction="row" spacing={1} sx={{ alignItems: 'flex-start' }}>
            <TextInput
              name={`specialGroups.${index}.name`}
              label="Name"
              disabled={disabled}
              sx={{ flex: 2 }}
            />
            <TextInput
              name={`specialGroups.${index}.percent`}
              label="Margin"
              disabled={disabled}
              slotProps={IN_PERCENT}
              sx={{ flex: 1 }}
            />
            <PairsInput name={`specialGroups.${index}.pairs`} disabled={disabled} />
            <IconButton aria-label="Remove this group" disabled={disabled} onClick={() => remove(index)}>
              <DeleteOutlined />
            </IconButton>
          </Stack>
        ))}
      </Stack>
    </Panel>
  );
}

const ifEmpty = (percent: string | undefined) =>
  percent === undefined ? 'If empty, not offered. Enter 0 to deal at cost' : `If empty, ${percent}%`;

function MarginForm({ row }: { row: Margins }) {
  const isTenant = row.id === TENANT_MARGINS_ID;
  const inherited = useAside(useRows(marginsFeed, isTenant ? null : { id: TENANT_MARGINS_ID }))?.map(
    (each) => each.margins,
  );
  const [form, command] = useEditForm(isTenant ? setTenantMargins : setCompanyMargins, row, formSchema, {
    specialGroups: [],
    ...row.margins,
  });
  const typed = formSchema.safeParse(form.watch()).data;
  const needsApproval = typed !== undefined && hasNegativeMargin(typed);
  const disabled = !row.allowedActions.includes('edit');

  const save = (body: MarginSchedule) =>
    command.run({ params: { id: row.id }, body }, needsApproval ? 'Sent for approval' : 'Margins saved');

  return (
    <Form form={form} onSubmit={save}>
      <Panel title="By kind of deal">
        <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(3, 1fr)', pt: 1 }}>
          {KINDS.map((kind) => (
            <TextInput
              key={kind}
              name={kind}
              label={KIND_LABELS[kind]}
              disabled={disabled}
              slotProps={IN_PERCENT}
              helperText={
                kind === 'default'
                  ? 'For the kinds left empty'
                  : isTenant || inherited
                    ? ifEmpty(marginIn([{ default: typed?.default }, ...(inherited ?? [])], kind))
                    : ' '
              }
            />
          ))}
        </Box>
      </Panel>
      <SpecialGroups disabled={disabled} />
      {!disabled && <Submit command={command}>{needsApproval ? 'Send for approval' : 'Save margins'}</Submit>}
    </Form>
  );
}

export function MarginEditor() {
  return (
    <LiveRecord feed={marginsFeed}>
      {(row) => (
        <Box sx={{ maxWidth: 940 }}>
          <Page
            back
            title={`Margins for ${row.name}`}
            subtitle="From -5% to 20%. A negative margin needs a second person, and gives away at most half the market's spread."
          >
            <MarginProposal row={row} />
            <MarginForm key={row.id} row={row} />
          </Page>
        </Box>
      )}
    </LiveRecord>
  );
}
