import type { RowOf } from '#shared/contract/feed';
import type { MarginKind, marginsFeed } from '#shared/modules/market/pricing/contract';

export type Margins = RowOf<typeof marginsFeed>;

export const KIND_LABELS: Record<MarginKind | 'default', string> = {
  default: 'Default',
  spot: 'Spot',
  forward: 'Forward',
  order: 'Order',
  change: 'Change',
  option: 'Option',
};
