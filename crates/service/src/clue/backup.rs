//! Tables going into a backup, and coming out of one.

use serde::Deserialize;
use ts_rs::TS;

use super::table::Table;
use super::tables::lock;
use super::{Key, Visitor};
use crate::{Answer, Context, Reach, Refusal};

const LONGEST_ID: usize = 64;

#[derive(Debug, Deserialize, TS)]
pub struct TableCopy {
    pub table: String,
    pub text: String,
    /// Whether it is to replace a table that has been played further, as when a restore is undone.
    #[ts(optional)]
    pub may_go_back: Option<bool>,
}

/// The text holds every hand and key, so only the host gets it, and only on a machine of their own.
pub(crate) fn export(
    Context { service, .. }: Context<'_>,
    Visitor { table, keys }: Visitor,
) -> Answer<Option<String>> {
    let is_public = matches!(service.host.reach(), Reach::Anywhere { .. });
    let Some(open) = service.tables.get(&table).filter(|_| !is_public) else { return Ok(None) };
    let table = &lock(&open).table;
    Ok((table.host.is_none() || table.is_hosted_by(&keys)).then(|| table.write()))
}

fn read(TableCopy { table: id, text, .. }: &TableCopy) -> Answer<Table> {
    // A server makes a file's name of the id.
    let is_plain =
        (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    Table::read(text)
        .ok()
        .map(|(table, _)| table)
        .filter(|table| is_plain && table.has_all_of(text))
        .ok_or(Refusal::DamagedTable)
}

pub(crate) fn check(_: Context<'_>, copy: TableCopy) -> Answer<Option<Key>> {
    Ok(read(&copy)?.host)
}

pub(crate) fn import(Context { service, .. }: Context<'_>, copy: TableCopy) -> Answer<()> {
    service.tables.replace(&copy.table, read(&copy)?, copy.may_go_back == Some(true), service.host.as_ref())
}
