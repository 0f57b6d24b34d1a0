import type { SxProps } from '@mui/material/styles';
import { companiesFeed } from '#shared/clients/contract';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { useRows } from '#console/platform/hooks/use-feed';
import { PickerInput } from '#console/ui/form/fields';

/** Staff pick the client for whom they act. */
export function CompanyInput({ name = 'companyId', sx }: { name?: string; sx?: SxProps }) {
  const companies = useRows(companiesFeed, { sort: 'name', limit: MAX_WINDOW_ROWS }).value ?? [];
  const options = companies.map(({ id, name: label, referenceNo }) => ({
    value: id,
    label,
    detail: referenceNo,
  }));
  return <PickerInput name={name} label="Client" options={options} sx={sx} />;
}
