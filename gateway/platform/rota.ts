/** Gives turns to tenants in rotation, and within a tenant to its parties, so that a long backlog earns nobody more. */
export class Rota<Item> {
  private readonly tenants = new Map<string, Map<string, Item>>();

  /** A party that is already waiting keeps its place. */
  add(tenantId: string, party: string, item: Item): void {
    this.tenants.set(tenantId, (this.tenants.get(tenantId) ?? new Map<string, Item>()).set(party, item));
  }

  get isEmpty(): boolean {
    return this.tenants.size === 0;
  }

  find(tenantId: string, party: string): Item | undefined {
    return this.tenants.get(tenantId)?.get(party);
  }

  /** Takes out whoever is first. Its tenant goes to the back. */
  next(): Item | undefined {
    for (const [tenantId, parties] of this.tenants)
      for (const [party, item] of parties) {
        parties.delete(party);
        this.tenants.delete(tenantId);
        if (parties.size > 0) this.tenants.set(tenantId, parties);
        return item;
      }
    return undefined;
  }
}
