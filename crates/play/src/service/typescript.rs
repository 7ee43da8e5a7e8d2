//! The service's types, as TypeScript declares them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Request, Response};

const NOTICE: &str = "// Generated from crates/play/src/service. Do not edit: run `npm run types`.\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Strings, lists and the like need no declaration, and have no path to be written to.
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
            None => T::visit_dependencies(self),
            Some(earlier) => assert_eq!(earlier, declaration, "two of the service's types share a name"),
        }
    }
}

/// The text of `web/js/service.d.ts`.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Response>();
    let text = declarations.by_name.into_values().fold(NOTICE.to_owned(), |text, next| text + "\n" + &next);
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
