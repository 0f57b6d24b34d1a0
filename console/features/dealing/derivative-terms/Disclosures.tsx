import { Alert } from '@mui/material';
import { z } from 'zod';
import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { ReplyOf } from '#shared/contract/endpoint';
import * as contract from '#shared/modules/dealing/derivative-terms/contract';
import { GATED_PRODUCTS } from '#shared/modules/dealing/derivative-terms/settings';
import { GATED_PRODUCT_NAMES } from '#shared/modules/dealing/derivative-terms/text';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { useNow } from '#console/platform/hooks/use-now';
import { useQuery } from '#console/platform/hooks/use-query';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { MultiPickerInput, NullableInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { WhenLoaded } from '#console/ui/States';
import { ReadDisclosure } from './Disclosure';

export const CLASS_NAMES = { unclassified: 'Not classified', retail: 'Retail', wholesale: 'Wholesale' };
export const CLASS_OPTIONS = contract.CLIENT_CLASSES.map((value) => ({ value, label: CLASS_NAMES[value] }));

const NOTICE_DAYS = 14;
const { shape } = contract.publishDisclosure.body;
const published = contract.publishDisclosure.body.extend({ textZh: shape.textEn.or(z.literal('')) });

function Publish() {
  const today = dateIn(useTenant().timeZone, new Date(useNow()));
  return (
    <FormAction
      label="Publish a disclosure"
      title="Publish a disclosure"
      submitLabel="Publish"
      done="Published"
      schema={published}
      defaults={{
        clientClass: 'retail',
        title: '',
        textEn: '',
        textZh: '',
        requiredFrom: addDays(today, NOTICE_DAYS),
      }}
      endpoint={contract.publishDisclosure}
      input={(body) => ({ body: { ...body, textZh: body.textZh || null } })}
    >
      <SelectInput name="clientClass" label="For" options={CLASS_OPTIONS} />
      <TextInput name="title" label="Title" />
      <TextInput name="textEn" label="Text in English" multiline minRows={3} maxRows={8} />
      <TextInput name="textZh" label="Text in Chinese (optional)" multiline minRows={2} maxRows={8} />
      <NullableInput name="documentUrl" label="Address of the full document (optional)" />
      <NullableInput
        name="requiredFrom"
        type="date"
        label="Required from"
        helperText="From this day, a client that has not accepted it gets no new forward, rollover or option."
      />
    </FormAction>
  );
}

export function Disclosures() {
  const [format, may] = [useFormat(), useMay()];
  return (
    <Panel title="Disclosures" action={may(contract.publishDisclosure.access) && <Publish />}>
      <WhenLoaded loaded={useRows(contract.disclosuresFeed, {})}>
        {(rows) => (
          <>
            {!rows.some(({ clientClass }) => clientClass === 'retail') && (
              <Alert severity="warning">
                Retail clients have nothing to accept, and clients that are not classified can deal every
                product.
              </Alert>
            )}
            {rows.length > 0 && (
              <PlainTable
                name="Disclosures"
                headers={['Title', 'For', 'Published', 'Required from', 'Text']}
                rows={rows.map((row) => [
                  row.title,
                  CLASS_NAMES[row.clientClass],
                  format.moment(row.creationTime),
                  format.date(row.requiredFrom),
                  <ReadDisclosure key={row.id} disclosure={row} />,
                ])}
              />
            )}
          </>
        )}
      </WhenLoaded>
    </Panel>
  );
}

function TermsEditor({ saved }: { saved: ReplyOf<typeof contract.getDerivativeTerms> }) {
  const { setDerivativeTerms } = contract;
  const [form, command] = useEditForm(setDerivativeTerms, saved, setDerivativeTerms.body, saved);
  return (
    <Form form={form} onSubmit={(body) => command.run({ body }, 'Saved')}>
      <MultiPickerInput
        name="retailProducts"
        label="Open to retail clients"
        options={GATED_PRODUCTS.map((value) => ({ value, label: GATED_PRODUCT_NAMES[value][0] }))}
      />
      <TextInput
        name="governingTerms"
        label="Governing terms"
        helperText="Confirmations of later deals name these. Left empty, they name your terms of business."
      />
      {useMay()(setDerivativeTerms.access) && <Submit command={command}>Save</Submit>}
    </Form>
  );
}

export function DerivativeTerms() {
  return (
    <Panel sx={{ maxWidth: 620, pt: 2.5 }}>
      <WhenLoaded loaded={useQuery(contract.getDerivativeTerms, {})}>
        {(saved) => <TermsEditor saved={saved} />}
      </WhenLoaded>
    </Panel>
  );
}
