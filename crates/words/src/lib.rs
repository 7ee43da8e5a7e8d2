//! Every sentence that the pages can show has one home: the files of `locales`, one for each language.
//!
//! The other crates give a [`Phrase`], which is a message's key and its values, and a [`Catalogue`] makes a sentence of it.
//! Their errors are shown in English from the same files.
//!
//! ```
//! use deduce_words::{Catalogue, Phrase};
//!
//! let phrase = Phrase::new("refusal.too_many_rows").number("most", 100usize);
//! assert_eq!(phrase.to_string(), "there can be at most 100 rows");
//! assert!(Catalogue::named("de")?.say(&phrase).contains("100 Reihen"));
//! # Ok::<(), deduce_words::UnknownLanguage>(())
//! ```

mod catalogue;
mod phrase;
mod text;

pub use catalogue::{Catalogue, UnknownLanguage, catalogue_file, english, languages};
pub use phrase::{Phrase, Value};
pub use text::printable;
