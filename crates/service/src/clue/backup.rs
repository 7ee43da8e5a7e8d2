//! Tables going into a backup, and coming out of one.

use serde::Deserialize;
use ts_rs::TS;

use super::Visitor;
use super::table::Table;
use super::tables::lock;
use crate::{Answer, Refusal, Service};

const LONGEST_ID: usize = 64;

#[derive(Debug, Deserialize, TS)]
pub struct TableCopy {
    pub table: String,
    pub text: String,
}

/// The text holds every hand and key, so only the host gets it.
pub(crate) fn export(service: &Service, Visitor { table, keys }: Visitor) -> Answer<Option<String>> {
    let Some(open) = service.tables.get(&table) else { return Ok(None) };
    let table = &lock(&open).table;
    Ok((table.host.is_none() || table.is_hosted_by(&keys)).then(|| table.write()))
}

fn read(TableCopy { table: id, text }: &TableCopy) -> Answer<Table> {
    // A server makes a file's name of the id.
    let is_plain =
        (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    Table::read(text).ok().filter(|_| is_plain).ok_or(Refusal::DamagedTable)
}

pub(crate) fn check(_: &Service, copy: TableCopy) -> Answer<()> {
    read(&copy).map(drop)
}

pub(crate) fn import(service: &Service, copy: TableCopy) -> Answer<()> {
    service.tables.replace(&copy.table, read(&copy)?, service.host.as_ref())
}
