//! The pages: embedded in the program, or with `--app`, the static app.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use deduce_service::Reach;
use deduce_words::{catalogue_file, languages};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::access::Access;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

const PAGE: &str = "index.html";
/// The picture that other sites show with a link.
const PREVIEW: &str = "preview.png";
/// How the name of the app's folder of files begins. The rest is a hash of them.
const APP_FOLDER: &str = "app-";

fn embedded(folder: &'static Dir<'static>) -> Vec<&'static include_dir::File<'static>> {
    folder.files().chain(folder.dirs().flat_map(embedded)).collect()
}

/// Differs between programs whose pages differ.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    embedded(&FILES).iter().for_each(|file| hasher.write(file.contents()));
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

/// The files that `scripts/site` built, by their paths. They are read once, so no request reaches the disk.
pub struct App(HashMap<String, Bytes>);

impl App {
    pub fn read(folder: &Path) -> Result<Self> {
        let shown = deduce_files::name(folder);
        let read =
            |name: &str| std::fs::read(folder.join(name)).with_context(|| format!("cannot read {name}"));
        let list = || {
            let page = String::from_utf8(read(PAGE)?)?;
            let inner = page
                .split(['"', '/'])
                .find(|word| word.starts_with(APP_FOLDER))
                .context("its index.html names no folder of the app")?;
            let mut names = Vec::from([PAGE, PREVIEW, "sw.js", "manifest.json"].map(String::from));
            for entry in walkdir::WalkDir::new(folder.join(inner)) {
                let entry = entry?;
                let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
                names.extend(entry.file_type().is_file().then_some(name));
            }
            let files = names.into_iter().map(|name| Ok((name.clone(), read(&name)?.into())));
            anyhow::Ok((inner.to_owned(), files.collect::<Result<HashMap<String, Bytes>>>()?))
        };
        let (inner, files) =
            list().with_context(|| format!("{shown} is not an app that scripts/site has built"))?;
        // The app has its own page and way to the service, and no types.
        let is_same = |file: &&include_dir::File<'_>| {
            let name = file.path().to_string_lossy().replace('\\', "/");
            let lines =
                |bytes: &[u8]| bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<u8>>();
            [PAGE, PREVIEW, "js/transport.js", "js/service.d.ts"].contains(&name.as_str())
                || files
                    .get(&format!("{inner}/{name}"))
                    .is_some_and(|own| lines(own) == lines(file.contents()))
        };
        ensure!(
            embedded(&FILES).iter().all(is_same),
            "{shown} is the app of another version of Deduce. Use the one that came with this program, or build it again with scripts/site"
        );
        Ok(Self(files))
    }
}

#[derive(Clone)]
pub struct Pages {
    pub app: Option<Arc<App>>,
    pub reach: Reach,
    /// That of a public server, which ends in a slash.
    pub address: Option<String>,
}

pub async fn serve(
    State(pages): State<Pages>,
    Extension(access): Extension<Access>,
    method: Method,
    uri: Uri,
) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or(PAGE);
    let found = match &pages.app {
        Some(app) => app.0.get(path).cloned(),
        None if path == "locales/list.json" => Some(json!(languages()).to_string().into()),
        None => file(path).map(Bytes::from_static),
    };
    let Some(mut contents) = found.filter(|_| [Method::GET, Method::HEAD].contains(&method)) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    if path == PAGE {
        // `web/js/server.js` reads this. The app keeps it with its page, and so knows it offline too.
        let facts =
            json!({"build": *BUILD, "reach": pages.reach, "isGuest": matches!(access, Access::Guest(_))});
        let tag = format!("<meta name=\"deduce-server\" content='{facts}' /></head>");
        // Most chat apps show the picture only if its address is given in full.
        let preview = format!("\"{}{PREVIEW}\"", pages.address.unwrap_or_default());
        let page = String::from_utf8_lossy(&contents).replacen("</head>", &tag, 1);
        contents = page.replacen(&format!("\"{PREVIEW}\""), &preview, 1).into();
    }
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let caching = if path.starts_with(APP_FOLDER) { "max-age=31536000, immutable" } else { "no-cache" };
    ([(CONTENT_TYPE, kind.as_ref()), (CACHE_CONTROL, caching)], contents).into_response()
}
