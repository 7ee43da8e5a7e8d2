//! The pages, embedded in the program.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use deduce_words::{catalogue_file, languages};
use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The one page file that is told [`BUILD`], and the words in it that are replaced.
const TRANSPORT: (&str, &str) = ("js/transport.js", "the server fills this in");

/// Differs between programs whose pages differ.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    fn hash(folder: &Dir<'_>, hasher: &mut DefaultHasher) {
        folder.files().for_each(|file| hasher.write(file.contents()));
        folder.dirs().for_each(|inner| hash(inner, hasher));
    }
    let mut hasher = DefaultHasher::new();
    hash(&FILES, &mut hasher);
    hasher.write(catalogue_file("en").unwrap_or_default().as_bytes());
    format!("{:x}", hasher.finish())
});

/// The catalogues and the style of a printed sheet are with the libraries that use them too.
fn file(path: &str) -> Option<&'static [u8]> {
    match path.strip_prefix("locales/").and_then(|name| name.strip_suffix(".json")) {
        Some(language) => catalogue_file(language).map(str::as_bytes),
        None if path == "css/print.css" => Some(deduce_answers::worksheet::STYLE.as_bytes()),
        None => FILES.get_file(path).map(|file| file.contents()),
    }
}

pub async fn serve(uri: Uri) -> Response {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    if path == "locales/list.json" {
        return ([(CACHE_CONTROL, "no-cache")], axum::Json(languages())).into_response();
    }
    let Some(file) = file(path) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let contents = match str::from_utf8(file) {
        Ok(text) if path == TRANSPORT.0 => Cow::Owned(text.replace(TRANSPORT.1, &BUILD).into_bytes()),
        _ => Cow::Borrowed(file),
    };
    let policy = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'";
    (
        [
            (CONTENT_TYPE, kind.as_ref()),
            (CONTENT_SECURITY_POLICY, policy),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-cache"),
        ],
        contents,
    )
        .into_response()
}
