//! Results as rows of JSON, and the same rows as CSV.

use std::collections::BTreeMap;

use anyhow::Result;
use deduce_table::Cause;
use serde_json::Value;

use crate::output::join;

pub fn add_forfeits(row: &mut Value, forfeits: &BTreeMap<Cause, u64>) {
    row["forfeits"] = forfeits.values().sum::<u64>().into();
    for cause in Cause::ALL {
        row[format!("forfeits_{cause}")] = forfeits.get(cause).copied().unwrap_or(0).into();
    }
}

/// `2 illegal, 1 timeout`.
pub fn forfeits_in_words(forfeits: &BTreeMap<Cause, u64>) -> String {
    if forfeits.is_empty() {
        return "0".into();
    }
    join(forfeits.iter().map(|(cause, times)| format!("{times} {cause}")), ", ")
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // The apostrophe keeps a spreadsheet from taking a name for a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}

pub fn csv(rows: &[Value]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for (index, fields) in rows.iter().filter_map(Value::as_object).enumerate() {
        if index == 0 {
            csv.write_record(fields.keys())?;
        }
        csv.write_record(fields.values().map(cell))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
