import { useEffect } from 'react';
import { useWatch } from 'react-hook-form';
import { useDispatch } from 'react-redux';
import { useAppState } from '#console/platform/hooks/context';
import { customerChosen } from '#console/platform/state/persisted';
import { SelectInput } from '#console/ui/form/fields';

interface CustomerInputProps {
  readonly label: string;
  /** The choice of no customer. */
  readonly none: string;
  readonly customers: readonly { id: string; name: string }[];
}

/** Those chosen most recently in this browser come first. */
export function CustomerInput({ label, none, customers }: CustomerInputProps) {
  const dispatch = useDispatch();
  const history = useAppState((state) => state.persisted.tenant.customerIdChoseHistory);
  const chosen = useWatch<Record<string, string | null | undefined>>({ name: 'customerId' });
  useEffect(() => void (chosen && dispatch(customerChosen(chosen))), [dispatch, chosen]);

  const options = customers
    .toSorted((one, other) => history.indexOf(other.id) - history.indexOf(one.id))
    .map(({ id, name }) => ({ value: id, label: name }));
  return <SelectInput name="customerId" label={label} options={[{ value: '', label: none }, ...options]} />;
}
