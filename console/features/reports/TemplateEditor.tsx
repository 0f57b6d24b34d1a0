import { useNavigate, useParams } from 'react-router-dom';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/reports/contract';
import { NAMED_PERIODS } from '#shared/reports/period';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { FieldRow, MultiPickerInput } from '#console/ui/form/more-fields';
import { NEW_RECORD, useEditForm } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { NotFound, WhenLoaded } from '#console/ui/States';
import { DefinitionInputs, usualOf, type Dataset } from './DefinitionInputs';
import { usePeriodText } from '#console/ui/PeriodPicker';
import { ready } from '#console/platform/loaded';
import { mapLoaded } from '#console/platform/loaded';
import { allLoaded } from '#console/platform/loaded';

const SCHEDULES = [
  { value: 'never', label: 'Only when someone runs it' },
  { value: 'daily', label: 'Every day' },
  { value: 'weekly', label: 'Every Monday' },
  { value: 'monthly', label: 'On the first of each month' },
];
const FORMATS = [
  { value: 'xlsx', label: 'XLSX' },
  { value: 'csv', label: 'CSV' },
];
const BLANK = { name: '', period: 'lastMonth', schedule: 'never', format: 'xlsx', summary: true } as const;

function Editor({
  datasets,
  template,
}: {
  datasets: readonly Dataset[];
  template?: RowOf<typeof contract.templatesFeed>;
}) {
  const [periodName, navigate, pathTo] = [usePeriodText(), useNavigate(), usePathTo()];
  const create = useCommand(contract.createTemplate);
  const [form, update] = useEditForm(
    contract.updateTemplate,
    template ?? NEW_RECORD,
    contract.templateDetails,
    template ?? { ...BLANK, ...usualOf(datasets[0]), recipientIds: [] },
  );
  const readers = useQuery(contract.listReportReaders, { query: { dataset: form.watch('dataset') } });

  async function save(details: contract.TemplateDetails) {
    // Someone who can no longer read it is not in the list, so could not be taken off by hand.
    const body = {
      ...details,
      recipientIds: details.recipientIds.filter(
        (id) => readers.state !== 'ready' || readers.value.some((reader) => reader.id === id),
      ),
    };
    const saved = await (template
      ? update.run({ params: { id: template.id }, body }, 'Saved')
      : create.run({ body }, 'Saved'));
    if (saved) await navigate(pathTo('reportRun'));
  }

  return (
    <Panel sx={{ maxWidth: 940 }}>
      <Form form={form} onSubmit={save}>
        <TextInput name="name" label="Name" />
        <DefinitionInputs datasets={datasets} />
        <FieldRow>
          <SelectInput
            name="period"
            label="Period"
            options={NAMED_PERIODS.map((value) => ({ value, label: periodName(value) }))}
          />
          <SelectInput name="schedule" label="Schedule" options={SCHEDULES} />
          <SelectInput name="format" label="Format" options={FORMATS} />
        </FieldRow>
        {form.watch('format') === 'csv' && (
          <CheckboxInput
            name="summary"
            label="End the file with its period and totals. Leave this off if a program reads it"
          />
        )}
        {form.watch('schedule') !== 'never' && (
          <MultiPickerInput
            name="recipientIds"
            label="Tell"
            helperText="They hear by e-mail that it is ready, and sign in to download it"
            options={mapLoaded(readers, (all) => all.map(({ id, name }) => ({ value: id, label: name })))}
          />
        )}
        <Submit command={template ? update : create}>Save</Submit>
      </Form>
    </Panel>
  );
}

export function TemplateEditor() {
  const { id } = useParams();
  const [datasets, found] = [
    useQuery(contract.listDatasets, {}),
    useRows(contract.templatesFeed, id ? { id } : null),
  ];
  return (
    <Page back title={id ? 'Edit a report template' : 'New report template'}>
      <WhenLoaded loaded={allLoaded(datasets, id ? found : ready([]))}>
        {([all, [template]]) =>
          id && !template ? <NotFound /> : <Editor datasets={all} template={template} />
        }
      </WhenLoaded>
    </Page>
  );
}
