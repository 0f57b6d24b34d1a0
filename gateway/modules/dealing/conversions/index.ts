import type { Module } from '#gateway/platform/module';
import { answers } from './answers.js';
import { conversionRows, rolloverRows } from './queries.js';
import { jobs, schedules } from './reactions.js';
import { routes } from './routes.js';
import { conversions } from './store.js';

export { acceptPreview, closeOutConversion, closeOutCostOf } from './commands/amend.js';
export { bookConversion, bookFilledOrder } from './commands/book.js';
export { bookExercise } from './commands/exercise.js';
export { askCorrection, decideCorrection } from './corrections/commands.js';
export { struckAtOf } from './corrections/terms.js';
export { requireWithinTenor } from './limits.js';
export { carryInForward } from './commands/move-in.js';
export { previewAmendment } from './commands/preview.js';
export { markUnbound, payFromWallet } from './commands/queue.js';
export { bookSetOff } from './commands/set-off.js';
export { UNSETTLED, type Conversion } from './conversion.js';
export { conversionRows, settledOnIn } from './queries.js';
export { proceedsReplaced, wayOfPaying, type Paying } from './questions.js';
export { requireNearMarket } from './source.js';
export { executedAtOf, IS_UNSETTLED, unsettledConversions } from './store.js';

export const getConversion = conversions.get;

export const conversionsModule: Module = {
  answers,
  feeds: [conversionRows, rolloverRows],
  routes,
  jobs,
  schedules,
};
