import type { NewTenant } from '../modules/parties/tenants/index.js';
import type { CommandContext } from '../platform/commands/context.js';
import type { Stage } from './stage.js';

/** One subject's part of the demo. */
export interface DemoPart {
  /** Settings and standing data, once the tenant's people exist. Tests start from these too. */
  populate?(context: CommandContext, tenant: NewTenant): Promise<void>;
  /** Before the first working day in the history. */
  firstThing?(stage: Stage): Promise<void>;
  /** The end of the first working day, for what has to age. */
  firstDay?(stage: Stage): Promise<void>;
  /** The end of each working day in the history. */
  workingDay?(stage: Stage, daysAgo: number): Promise<void>;
  /** What a visitor finds waiting. */
  today?(stage: Stage): Promise<void>;
  /** Work that depends on all of today's dealing. */
  lastThing?(stage: Stage): Promise<void>;
}
