import { isOneStatement, isTooMuchToKeep, isWorthKeeping } from './preparing.js';

/** Names statements for a pool. A connection parses a named statement once, and keeps it for as long as it lives. */
export class StatementNames {
  private readonly names = new Map<string, string>();
  private named = 0;
  private kept = { statements: 0, characters: 0 };

  /** `reconnect` frees what the connections have kept, so that what is in use now can be kept instead. */
  constructor(private readonly reconnect: () => void) {}

  of(text: string, values: readonly unknown[]): string | undefined {
    const known = this.names.get(text);
    if (known || !isOneStatement(text, values) || !isWorthKeeping(text, values)) return known;
    if (isTooMuchToKeep(this.kept.statements + 1, this.kept.characters + text.length)) {
      this.forgetAll();
      this.kept = { statements: 0, characters: 0 };
      this.reconnect();
    }
    const name = `crossrate_${this.named++}`;
    this.names.set(text, name);
    this.kept.statements++;
    this.kept.characters += text.length;
    return name;
  }

  forgetAll(): void {
    this.names.clear();
  }
}
