/** Runs a step until it reports that nothing is left, never two at once. A wake during a run is not lost. */
export class Pump {
  private running: Promise<void> | undefined;
  private wanted = false;
  private stopped = false;
  private poll: NodeJS.Timeout | undefined;

  constructor(
    private readonly step: () => Promise<boolean | void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  wake(): void {
    this.wanted = true;
    if (!this.stopped) this.running ??= this.run();
  }

  pollEvery(periodMs: number): void {
    this.poll = setInterval(() => this.wake(), periodMs);
    this.wake();
  }

  async idle(): Promise<void> {
    while (this.running) await this.running;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.poll);
    await this.idle();
  }

  private async run(): Promise<void> {
    // Wakes from the same turn of the event loop share one step.
    await Promise.resolve();
    while (this.wanted && !this.stopped) {
      this.wanted = false;
      try {
        if (await this.step()) this.wanted = true;
      } catch (error) {
        this.onError(error);
      }
    }
    this.running = undefined;
  }
}
