//! The pages' catalogues, for the steps of an argument and for puzzles on paper.

use std::sync::LazyLock;

use deduce_answers::english::join;
use deduce_answers::phrase::Catalogue;

use crate::web::assets;

/// One of the pages' languages.
#[derive(Clone)]
pub struct Language {
    code: String,
    pub words: Catalogue,
}

impl Language {
    /// `code` is such as `de`.
    pub fn named(code: &str) -> Result<Self, String> {
        let code = code.to_lowercase();
        let unknown = || format!("a language is one of {}", join(assets::languages(), ", "));
        let text = assets::text(&format!("locales/{code}.json")).ok_or_else(unknown)?;
        Ok(Self { words: serde_json::from_str(text).map_err(|error| error.to_string())?, code })
    }

    /// A whole page around what `deduce_answers::worksheet` gives.
    pub fn printable_page(&self, worksheet: &str) -> String {
        let (code, style) = (&self.code, assets::text("css/print.css").unwrap_or_default());
        format!(
            "<!doctype html>\n<html lang=\"{code}\">\n<meta charset=\"utf-8\">\n<title>Deduce</title>\n<style>\n{style}</style>\n\
             <main class=\"worksheet\">{worksheet}</main>\n</html>\n"
        )
    }
}

/// The language of the terminal, and of JSON.
pub fn english() -> &'static Catalogue {
    static ENGLISH: LazyLock<Language> = LazyLock::new(|| Language::named("en").expect("it is embedded"));
    &ENGLISH.words
}
