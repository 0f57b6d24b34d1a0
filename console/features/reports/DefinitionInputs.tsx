import { MenuItem, TextField } from '@mui/material';
import { useFormContext, useWatch } from 'react-hook-form';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { listDatasets, ReportDefinition } from '#shared/reports/contract';
import { wordsOf } from '#shared/text/words';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FieldRow, MultiPickerInput } from '#console/ui/form/more-fields';
import { RowsInput } from '#console/ui/form/RowsInput';

export type Dataset = ReplyOf<typeof listDatasets>[number];

export const usualOf = (dataset: Dataset | undefined): ReportDefinition => ({
  dataset: dataset?.name ?? 'clients',
  columns: dataset?.usual ?? [],
  filters: [],
  groupBy: [],
});

const optionsOf = (columns: Dataset['columns']) =>
  columns.map(({ key, header }) => ({ value: key, label: header }));
const named = (codes: readonly string[]) => codes.map((value) => ({ value, label: wordsOf(value) }));

function FilterInputs({ prefix, columns }: { prefix: string; columns: Dataset['columns'] }) {
  const key = useWatch<Record<string, string>>({ name: `${prefix}.column` });
  const { kind, codes } = columns.find((column) => column.key === key) ?? {};
  const operators = codes
    ? ['is', 'isNot']
    : kind === 'text' || kind === 'code'
      ? ['is', 'isNot', 'contains']
      : ['is', 'atLeast', 'atMost'];
  return (
    <>
      <SelectInput
        name={`${prefix}.column`}
        label="Where"
        options={optionsOf(columns.filter((column) => column.kind !== 'moment'))}
      />
      <SelectInput name={`${prefix}.operator`} label="Test" options={named(operators)} />
      {codes ? (
        <SelectInput name={`${prefix}.value`} label="Value" options={named(codes)} />
      ) : (
        <TextInput
          name={`${prefix}.value`}
          label="Value"
          type={kind === 'date' ? 'date' : 'text'}
          slotProps={{ inputLabel: { shrink: true } }}
        />
      )}
    </>
  );
}

/** The inputs of a report's definition, inside a form that has its fields. */
export function DefinitionInputs({ datasets }: { datasets: readonly Dataset[] }) {
  const { reset, getValues } = useFormContext<ReportDefinition>();
  const name = useWatch<ReportDefinition, 'dataset'>({ name: 'dataset' });
  const { columns = [], dated } = datasets.find((each) => each.name === name) ?? {};
  return (
    <>
      <FieldRow>
        <TextField
          select
          label="Report on"
          helperText={dated}
          value={dated ? name : ''}
          onChange={({ target }) =>
            reset({ ...getValues(), ...usualOf(datasets.find((each) => each.name === target.value)) })
          }
        >
          {datasets.map((each) => (
            <MenuItem key={each.name} value={each.name}>
              {each.title}
            </MenuItem>
          ))}
        </TextField>
        <MultiPickerInput
          name="groupBy"
          label="Group by"
          helperText="A group shows its count, and the sum of each chosen amount in each currency"
          options={optionsOf(columns.filter(({ kind }) => ['text', 'code', 'date'].includes(kind)))}
        />
      </FieldRow>
      <MultiPickerInput name="columns" label="Columns" options={optionsOf(columns)} />
      <RowsInput name="filters" addLabel="Add a filter" blank={{ column: '', operator: 'is', value: '' }}>
        {(prefix) => <FilterInputs prefix={prefix} columns={columns} />}
      </RowsInput>
    </>
  );
}
