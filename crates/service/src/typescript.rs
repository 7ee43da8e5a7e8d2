//! The files that tell the pages about the service.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{Request, Response, WORKLOADS, Workload};

const NOTICE: &str = "// Generated from crates/service. Do not edit: run `npm run types`.\n";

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

/// Each file's path in the repository, and its text.
pub fn generated_files() -> [(&'static str, String); 2] {
    [("web/js/service.d.ts", declarations()), ("site/js/heavy-calls.js", heavy_calls())]
}

fn heavy_calls() -> String {
    let calls = WORKLOADS.iter().filter(|(_, workload)| *workload == Workload::Heavy);
    let names: Vec<String> =
        calls.map(|(call, _)| serde_json::to_string(call).expect("plain data")).collect();
    format!(
        "{NOTICE}\n/** The calls that can take seconds. */\nexport const HEAVY_CALLS = [{}];\n",
        names.join(", ")
    )
}

fn declarations() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Response>();
    let text = declarations.by_name.into_values().fold(NOTICE.to_owned(), |text, next| text + "\n" + &next);
    // The pages have only the JSON form of each.
    text.replace("Json", "").lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
