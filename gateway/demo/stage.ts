import { findUser } from '../modules/parties/identity/index.js';
import type { NewTenant } from '../modules/parties/tenants/index.js';
import { SYSTEM, type User } from '../platform/actor.js';
import type { CommandContext, ReadContext } from '../platform/commands/context.js';
import type { Platform } from '../platform/module.js';
import type { Sandbox } from './sandbox.js';

/** One demo tenant, in which the cast run the same commands that the API runs. */
export class Stage {
  private readonly users = new Map<string, User>();

  constructor(
    readonly platform: Platform,
    readonly sandbox: Sandbox,
    readonly tenant: NewTenant,
    private seed: number,
  ) {}

  async user(username: string): Promise<User> {
    const user = this.users.get(username) ?? (await this.read((context) => findUser(context, username)));
    if (!user) throw new Error(`The demo user ${username} is missing or inactive`);
    this.users.set(username, user);
    return user;
  }

  async as<Result>(
    username: string,
    command: (context: CommandContext<User>) => Promise<Result>,
  ): Promise<Result> {
    return this.platform.runner.run(
      { tenantId: this.tenant.id, actor: await this.user(username), action: 'demo' },
      command,
    );
  }

  asSystem<Result>(command: (context: CommandContext) => Promise<Result>): Promise<Result> {
    return this.platform.runner.runAsSystem(this.tenant.id, 'demo', command);
  }

  read<Result>(query: (context: ReadContext) => Promise<Result>): Promise<Result> {
    return this.platform.runner.read(this.tenant.id, SYSTEM, query);
  }

  /** From 0 up to 1, and repeatable from the seed. */
  random(): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed / 2_147_483_647;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(this.random() * items.length)];
    if (item === undefined) throw new RangeError('There is nothing to pick from');
    return item;
  }
}
