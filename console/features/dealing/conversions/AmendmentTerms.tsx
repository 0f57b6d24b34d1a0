import { z } from 'zod';
import { getAmendmentTerms, setAmendmentTerms } from '#shared/modules/dealing/conversions/contract';
import type { ReplyOf } from '#shared/contract/endpoint';
import { useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { CheckboxInput, MoneyField, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const { shape } = setAmendmentTerms.body;
const schema = z.object({
  ...shape,
  forwardFundingDays: z.coerce.number<string>().pipe(shape.forwardFundingDays),
  maxUnfundedBookings: z.string().min(1).transform(Number).pipe(shape.maxUnfundedBookings.unwrap()),
});

function Editor({ saved }: { saved: ReplyOf<typeof getAmendmentTerms> }) {
  const [form, command] = useEditForm(setAmendmentTerms, saved, schema, {
    ...saved,
    forwardFundingDays: String(saved.forwardFundingDays),
    maxUnfundedBookings: String(saved.maxUnfundedBookings),
  });
  return (
    <Form form={form} onSubmit={(body) => command.run({ body }, 'Conversion terms saved')}>
      <MoneyField
        name="amendmentFee"
        label="Fee for a date change or cancellation"
        currency={useTenant().baseCurrencyCode}
      />
      <TextInput name="forwardFundingDays" label="Days before its date that a forward draws on the wallet" />
      <CheckboxInput
        name="passOnCancellationGains"
        label="Pay the client any gain on a cancelled conversion"
      />
      <TextInput
        name="maxUnfundedBookings"
        label="Unpaid bookings that an individual may have"
        helperText="Beyond either cap, the wallet must pay for a booking at once."
      />
      <MoneyField name="maxUnfundedAud" label="What they may be worth in all" currency="AUD" />
      <Submit command={command}>Save</Submit>
    </Form>
  );
}

export function AmendmentTerms() {
  return (
    <Page title="Conversion terms">
      <Panel sx={{ maxWidth: 520, pt: 2.5 }}>
        <WhenLoaded loaded={useQuery(getAmendmentTerms, {})}>
          {(saved) => <Editor saved={saved} />}
        </WhenLoaded>
      </Panel>
    </Page>
  );
}
