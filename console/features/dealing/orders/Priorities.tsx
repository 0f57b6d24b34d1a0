import ArrowUpward from '@mui/icons-material/ArrowUpward';
import { Alert, IconButton, List, ListItem, ListItemText, Typography } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
import {
  MAX_PRIORITIES,
  ordersFeed,
  prioritiseOrders,
  WORKING_STATUSES,
} from '#shared/modules/dealing/orders/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { showPair } from '#console/platform/hooks/use-format';
import { CheckboxInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useAside } from '#console/platform/hooks/use-loaded';
import { describeDeal } from '../../market/pricing/DealFacts';
import { useOrderText } from './messages';
import type { Order } from './order';

const ranking = z.object({ isOn: z.boolean(), orderIds: z.array(z.string()) });
const SEVEN_ROWS_PX = 420;

function Ranking({ orders }: { orders: readonly Order[] }) {
  const t = useOrderText();
  const { watch, setValue } = useFormContext<z.input<typeof ranking>>();
  const { isOn, orderIds } = watch();
  if (!isOn)
    return orders.some((order) => order.priority) && <Alert severity="warning">{t('prioritiesOff')}</Alert>;

  const ranked = orderIds.flatMap((id) => orders.find((order) => order.id === id) ?? []);
  const moveUp = (id: string, place: number) =>
    setValue(
      'orderIds',
      ranked
        .map((order) => order.id)
        .toSpliced(place, 1)
        .toSpliced(place - 1, 0, id),
    );
  return (
    <List dense disablePadding sx={{ maxHeight: SEVEN_ROWS_PX, overflowY: 'auto' }}>
      {ranked.map((order, place) => (
        <ListItem key={order.id} disableGutters sx={{ gap: 1.5 }}>
          <Typography sx={{ fontWeight: 700 }}>{`P${place + 1}`}</Typography>
          <ListItemText
            primary={describeDeal(order)}
            secondary={`${t('at', { pair: showPair(order.currencyPair), rate: order.rate })} · ${order.referenceNo}`}
          />
          <IconButton
            aria-label={t('moveUp', { reference: order.referenceNo })}
            disabled={place === 0}
            onClick={() => moveUp(order.id, place)}
          >
            <ArrowUpward fontSize="small" />
          </IconButton>
        </ListItem>
      ))}
    </List>
  );
}

export function Priorities() {
  const t = useOrderText();
  const orders = useAside(
    useRows(ordersFeed, { status: WORKING_STATUSES, sort: 'creationTime', limit: MAX_PRIORITIES }),
  );
  if (!orders) return null;
  const isOn = orders.some((order) => order.priority);
  if (orders.length < 2 && !isOn) return null;

  const rankOf = (order: Order) => order.priority ?? MAX_PRIORITIES + 1;
  const isWorking = (id: string) => orders.some((order) => order.id === id);
  return (
    <FormAction
      label={t('priorities')}
      title={t('priorities')}
      done={t('prioritiesDone')}
      schema={ranking}
      defaults={{
        isOn,
        orderIds: orders.toSorted((one, other) => rankOf(one) - rankOf(other)).map(({ id }) => id),
      }}
      endpoint={prioritiseOrders}
      input={(values) => ({ body: { orderIds: values.isOn ? values.orderIds.filter(isWorking) : [] } })}
    >
      <Typography>{t('prioritiesHint')}</Typography>
      <CheckboxInput name="isOn" label={t('usePriorities')} />
      <Ranking orders={orders} />
    </FormAction>
  );
}
