//! Rows of JSON as CSV.

use anyhow::Result;
use serde_json::Value;

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // The apostrophe keeps a spreadsheet from taking a name for a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}

/// The first row's keys are the headings.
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
