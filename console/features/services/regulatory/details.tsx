// How each detail of a report is entered and shown.
import { IDENTIFICATION_TYPES } from '#shared/modules/parties/clients/contract';
import { DETAIL_NAMES, type DetailField } from '#shared/modules/services/regulatory/details';
import { wordsOf } from '#shared/text/words';
import type { useFormat } from '#console/platform/hooks/use-format';
import { CountryInput } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';

const isDate = (field: DetailField) => /(Date|On)$/.test(field);
const wordOf = (value: string) => wordsOf(value).replace(/ id$/, ' ID');

export function DetailInput({ field }: { field: DetailField }) {
  const props = { name: `details.${field}`, label: DETAIL_NAMES[field] };
  if (field.endsWith('Country')) return <CountryInput {...props} />;
  if (isDate(field)) return <TextInput {...props} type="date" slotProps={{ inputLabel: { shrink: true } }} />;
  if (!field.endsWith('Type')) return <TextInput {...props} />;
  const values = field.endsWith('IdType') ? IDENTIFICATION_TYPES : ['individual', 'organisation'];
  const options = values.map((value) => ({ value, label: wordOf(value) }));
  return <SelectInput {...props} options={[{ value: '', label: 'Not known' }, ...options]} />;
}

export function showDetail(field: DetailField, value: string, format: ReturnType<typeof useFormat>): string {
  if (value === '') return '';
  if (field.endsWith('Country')) return format.country(value);
  if (isDate(field)) return format.date(value);
  return field.endsWith('Type') ? wordOf(value) : value;
}
