import { randomUUID } from 'node:crypto';
import { MachineClock } from '#gateway/platform/time/machine-clock';
import { Desk } from './desk';

/** A machine whose clock can be set, while its uptime counts only the time that really passes. */
class SettableClock extends MachineClock {
  constructor(startMs) {
    const machine = {
      trueMs: startMs,
      bootedAtMs: startMs,
      errorMs: 0,
      /** Null for a database with no clock of its own. */
      databaseErrorMs: null,
      bootId: randomUUID(),
      wallMs: () => machine.trueMs + machine.errorMs,
      uptimeMs: () => machine.trueMs - machine.bootedAtMs,
      databaseMs: async () =>
        machine.databaseErrorMs === null ? null : machine.trueMs + machine.databaseErrorMs,
    };
    super(machine);
  }

  advance(ms) {
    this.machine.trueMs += ms;
  }
}

/** A desk whose gateway guards its clock, as a real one does. The demo's rules are laxer, so it has a real tenant too. */
export class MachineDesk extends Desk {
  clock = new SettableClock(this.clock.now().getTime());
  machine = this.clock.machine;

  async begin() {
    await this.open();
    await this.query(`
      insert into tenants overriding system value
      select (jsonb_populate_record(tenants, '{"id": "real", "seq": 99, "hosts": [], "simulated": false}')).* from tenants limit 1`);
    // Past the probation of a first start.
    await this.advance(2 * 3_600_000);
    await this.check();
    return this;
  }

  get doubt() {
    return this.gateway.platform.clockGuard.doubt?.reason;
  }

  /** What the gateway does every two seconds. */
  async check() {
    await this.gateway.platform.clockGuard.check();
    await new Promise(setImmediate);
    this.retick();
  }

  /** Sets the clock this far from the true time, under a running gateway. Everyone signs in again. */
  setError(errorMs) {
    this.machine.errorMs = errorMs;
    this.signedIn.clear();
    this.retick();
  }

  async restart({ afterMs = 1000, errorMs = 0, reboot = false } = {}) {
    await this.check();
    await this.stop();
    const { machine } = this;
    Object.assign(machine, { errorMs, trueMs: machine.trueMs + afterMs });
    if (reboot) Object.assign(machine, { bootId: randomUUID(), bootedAtMs: machine.trueMs });
    await this.open();
  }
}
