import { Gauge, Histogram, Registry } from 'prom-client';

const LATENCY_BUCKETS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** This gateway's own figures, for Prometheus and the health screen. */
export class Metrics {
  readonly registry = new Registry();

  readonly requestSeconds = new Histogram({
    name: 'crossrate_request_seconds',
    help: 'How long calls take. A command is any method but GET',
    labelNames: ['kind', 'outcome'],
    buckets: LATENCY_BUCKETS,
    registers: [this.registry],
  });

  private readonly readers = new Map<string, () => number | Promise<number>>();

  /** It is read when someone asks. One that cannot be read, as when the database is down, is NaN and hides no other. */
  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    this.readers.set(name, read);
    const gauge = new Gauge({
      name: `crossrate_${name}`,
      help,
      registers: [this.registry],
      collect: async (): Promise<void> => gauge.set(await this.valueOf(name).catch(() => NaN)),
    });
  }

  async valueOf(name: string): Promise<number> {
    return (await this.readers.get(name)?.()) ?? NaN;
  }

  /** Since this gateway started. */
  async commands(): Promise<{ count: number; seconds: number }> {
    const values = (await this.requestSeconds.get()).values.filter(({ labels }) => labels.kind === 'command');
    const total = (suffix: string) =>
      values.reduce((sum, { metricName, value }) => (metricName?.endsWith(suffix) ? sum + value : sum), 0);
    return { count: total('_count'), seconds: total('_sum') };
  }
}
