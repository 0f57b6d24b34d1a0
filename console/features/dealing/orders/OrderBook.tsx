import { FormControlLabel, Switch } from '@mui/material';
import { useSearchParams } from 'react-router-dom';
import { z } from 'zod';
import { limitAmount } from '#shared/contract/limit-fields';
import {
  getAutoFill,
  listOrderTenants,
  ORDER_STATUSES,
  setAutoFill,
  WORKING_STATUSES,
} from '#shared/modules/dealing/orders/contract';
import { useMay } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { orBlank } from '#console/ui/form/blank';
import { MoneyField } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useOrderText } from './messages';
import { OrderGrid } from './OrderGrid';

const autoFillForm = z.object({ upToAud: orBlank(limitAmount) });

function AutoFill() {
  const setting = useAside(useQuery(getAutoFill, {}));

  if (!setting) return null;
  return (
    <FormAction
      label={`Automatic fill: ${setting.upToAud === null ? 'off' : `up to ${showMoney(setting.upToAud, 'AUD')}`}`}
      title="Automatic fill"
      done="Automatic fill saved"
      schema={autoFillForm}
      defaults={{ upToAud: setting.upToAud ?? '' }}
      endpoint={setAutoFill}
      input={(body) => ({ body: { ...body, expectedVersion: setting.version } })}
    >
      <MoneyField
        name="upToAud"
        label="Fill without a dealer up to"
        currency="AUD"
        helperText="Leave it empty to fill every order by hand. An order that is placed with a provider, carries a request or would lose money always waits."
        autoFocus
      />
    </FormAction>
  );
}

export function OrderBook() {
  const [t, may, url] = [useOrderText(), useMay(), useUrlFilter(ORDER_STATUSES, WORKING_STATUSES)];
  const [params, setParams] = useSearchParams();
  const tenants = useAside(useQuery(listOrderTenants, {}));
  const hasOthers = tenants !== undefined && tenants.length > 1;
  const showsAll = params.has('allTenants') && hasOthers;

  function showAll(all: boolean) {
    const next = new URLSearchParams(params);
    if (all) next.set('allTenants', 'true');
    else next.delete('allTenants');
    setParams(next, { replace: true });
  }

  const actions = (
    <>
      {hasOthers && (
        <FormControlLabel
          label="All tenants"
          control={<Switch size="small" checked={showsAll} onChange={(_, all) => showAll(all)} />}
        />
      )}
      {may(setAutoFill.access) && <AutoFill />}
      <ScreenButton to="placeOrder" variant="contained">
        {t('place')}
      </ScreenButton>
    </>
  );

  return (
    <Page
      title="Order book"
      subtitle="An order triggers when the market reaches its own rate plus the margin."
      actions={actions}
    >
      <FilterBar ranged url={url} labelOf={(status) => t(`status.${status}`)} />
      <OrderGrid
        name="Order book"
        filter={{ ...url.filter, ...url.ranges }}
        tenants={showsAll ? tenants : undefined}
        empty="No orders to show."
      />
    </Page>
  );
}
