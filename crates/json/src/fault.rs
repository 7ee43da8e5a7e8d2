//! What is wrong with some JSON, in words for somebody who does not know Rust.

/// The JSON reader gives a fault only as text. These are its terms, each with ours. One that holds another comes first.
const TERMS: [(&str, &str); 17] = [
    ("a boolean", "true or false"),
    ("a string", "text in quotes"),
    ("a sequence", "a list"),
    ("a map", "a JSON object"),
    ("usize", "a whole number"),
    ("u64", "a whole number"),
    ("u32", "a whole number"),
    ("u8", "a whole number up to 255"),
    ("f64", "a number"),
    ("string", "the text"),
    ("integer", "the number"),
    ("floating point", "the number"),
    ("boolean ", ""),
    ("sequence", "a list"),
    ("map", "an object"),
    ("struct", "a JSON object"),
    ("variant identifier", "text in quotes"),
];

fn in_our_terms(text: &str) -> String {
    match TERMS.iter().find_map(|(theirs, ours)| Some((ours, text.strip_prefix(theirs)?))) {
        // The name of a Rust type follows.
        Some((ours, _)) if text.starts_with("struct") => ours.to_string(),
        Some((ours, rest)) => format!("{ours}{rest}"),
        None => text.into(),
    }
}

/// The cause, with its line and column if it has any.
pub fn fault_in_words(error: &serde_json::Error) -> String {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    let mismatch = ["invalid type: ", "invalid value: "].iter().find_map(|start| cause.strip_prefix(start));
    let cause = match mismatch.and_then(|both| both.rsplit_once(", expected ")) {
        Some((found, expected)) => {
            format!("expected {}, and found {}", in_our_terms(expected), in_our_terms(found).replace('`', ""))
        }
        None if error.is_eof() => "the text is cut off".into(),
        None => match cause.replace('`', "\"").split_once(" \"") {
            Some(("missing field", key)) => format!("the key \"{key} is missing"),
            Some(("duplicate field", key)) => format!("the key \"{key} is given twice"),
            Some(("unknown field", rest)) => format!("unknown key \"{rest}"),
            Some(("unknown variant", rest)) => format!("unknown word \"{rest}"),
            _ => cause.into(),
        },
    };
    if error.line() == 0 { cause } else { cause + &place }
}
