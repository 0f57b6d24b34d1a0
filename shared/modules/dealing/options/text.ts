import type { Text } from '../../../text/language.js';
import type { Product } from './structure.js';

export const PRODUCT_NAMES = {
  vanilla: ['Vanilla option', '普通期权'],
  collar: ['Collar', '区间期权'],
  participatingForward: ['Participating forward', '参与式远期'],
  knockInForward: ['Knock-in forward', '敲入远期'],
  knockOutForward: ['Knock-out forward', '敲出远期'],
} as const satisfies Record<Product, Text>;

export const PRODUCT_NOTES = {
  vanilla: [
    'For a premium, you may deal at the strike if the market is worse. You have no obligation.',
    '支付期权费后，若市场汇率更差，您可按执行价交易，且无任何义务。',
  ],
  collar: [
    'You deal at the strike if the market is worse. If it is better than the best rate, you must deal at the best rate. Between them, nothing is dealt.',
    '若市场汇率差于执行价，您按执行价交易；若优于最优汇率，您必须按最优汇率交易；介于两者之间则不发生交易。',
  ],
  participatingForward: [
    'You deal at the strike if the market is worse. If it is better, you must still deal the obligation at the strike.',
    '若市场汇率更差，您按执行价交易；若更优，您仍须按执行价交易义务金额。',
  ],
  knockInForward: [
    'You deal at the strike if the market is worse. If it is better, you are free, unless the barrier was touched: then you must deal at the strike.',
    '若市场汇率更差，您按执行价交易；若更优，您无须交易，但如曾触及障碍价，则必须按执行价交易。',
  ],
  knockOutForward: [
    'You deal at the strike wherever the market is, unless the barrier was touched: then nothing is dealt, and you have no protection.',
    '无论市场汇率如何，您都按执行价交易；但如曾触及障碍价，则不发生交易，您也不再受到保护。',
  ],
} as const satisfies Record<Product, Text>;
