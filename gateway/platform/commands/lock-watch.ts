import {
  RawNode,
  SelectQueryNode,
  type KyselyPlugin,
  type PluginTransformQueryArgs,
  type PluginTransformResultArgs,
  type QueryId,
  type RootOperationNode,
} from 'kysely';
import type { Clock } from '../clock.js';

const LOCKING = /pg_advisory_xact_lock|\bfor (no key )?update\b/;

/** What a command worked out before it waited this long, such as a price or a send date, cannot be relied on. */
const LONG_WAIT_MS = 500;

function takesLock(node: RootOperationNode): boolean {
  if (RawNode.is(node)) return node.sqlFragments.some((fragment) => LOCKING.test(fragment));
  return (
    SelectQueryNode.is(node) && (node.endModifiers ?? []).some((each) => each.modifier?.startsWith('For'))
  );
}

/** Keeps one transaction's time: when it last got a lock of any kind, or else when it began. */
export class LockWatch implements KyselyPlugin {
  now: Date;
  hasWaitedLong = false;

  private readonly askedAtMs = new WeakMap<QueryId, number>();

  constructor(private readonly clock: Clock) {
    this.now = clock.now();
  }

  transformQuery({ node, queryId }: PluginTransformQueryArgs): RootOperationNode {
    if (takesLock(node)) this.askedAtMs.set(queryId, this.clock.now().getTime());
    return node;
  }

  transformResult({ result, queryId }: PluginTransformResultArgs) {
    const askedAtMs = this.askedAtMs.get(queryId);
    if (askedAtMs !== undefined) {
      this.now = this.clock.now();
      this.hasWaitedLong ||= this.now.getTime() - askedAtMs >= LONG_WAIT_MS;
    }
    return Promise.resolve(result);
  }
}
