/** Sets a connection up as `admin`, and has a second administrator approve it where its kind needs one. */
export async function connect(desk, kind, settings, name = kind) {
  const admin = await desk.as('admin');
  const existing = (await admin.get('tenant/connections')).find(
    (each) => each.kind === kind && each.name === name,
  );
  const { id, proposal } = await (existing
    ? admin.put(`tenant/connections/${existing.id}`, { settings })
    : admin.post('tenant/connections', { kind, name, settings }));
  if (proposal)
    await (
      await secondAdministrator(desk)
    ).post(`tenant/connections/${id}/decision`, { proposalId: proposal.id, approve: true });
  return { id, read: async () => (await (await desk.as('admin')).get(`tenant/connections?id=${id}`))[0] };
}

/** Gives `senior` the administrator's role. */
export async function secondAdministrator(desk) {
  const { roleId } = await desk.user('admin');
  const senior = await desk.user('senior');
  if (senior.roleId !== roleId)
    await desk.query(`update users set role_id = '${roleId}' where id = '${senior.id}'`);
  return desk.as('senior');
}
