export interface Clock {
  now(): Date;
}

export { systemClock } from './time/machine-clock.js';

/** Stands still until it is moved. Tests run on one, and the demo makes its history on one. */
export class ManualClock implements Clock {
  constructor(private moment: Date) {}

  now(): Date {
    return this.moment;
  }

  set(moment: Date): void {
    this.moment = moment;
  }

  advance(ms: number): void {
    this.moment = new Date(this.moment.getTime() + ms);
  }
}
