//! CSV: rows of JSON written as it, and the files that spreadsheets save.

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

/// A CSV file as it was saved.
pub(crate) struct Sheet {
    /// Where a comma is the decimal sign, spreadsheets put a semicolon between cells.
    pub(crate) delimiter: u8,
    pub(crate) rows: Vec<Vec<String>>,
    /// The line that each row starts on, from 1.
    pub(crate) lines: Vec<u64>,
}

impl Sheet {
    pub(crate) fn read(text: &str) -> Result<Self> {
        let mut unquoted = text.split('"').step_by(2).flat_map(str::bytes);
        let delimiter = unquoted.find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).delimiter(delimiter);
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        let text = text.replace("\r\n", "\n");
        for record in reader.from_reader(text.as_bytes()).records() {
            let record = record?;
            let (line, start) =
                record.position().map_or((0, 0), |place| (place.line(), place.byte() as usize));
            lines.push(line + text.bytes().skip(start).take_while(|&byte| byte == b'\n').count() as u64);
            rows.push(record.iter().map(String::from).collect());
        }
        Ok(Self { delimiter, rows, lines })
    }

    pub(crate) fn separator(&self) -> String {
        char::from(self.delimiter).into()
    }

    pub(crate) fn text(&self) -> Result<String> {
        let mut csv =
            csv::WriterBuilder::new().flexible(true).delimiter(self.delimiter).from_writer(Vec::new());
        self.rows.iter().try_for_each(|row| csv.write_record(row))?;
        Ok(String::from_utf8(csv.into_inner()?)?)
    }
}
