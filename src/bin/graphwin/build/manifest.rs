//! What a submission's Cargo.toml asks for. Cargo itself never sees it.

use std::collections::BTreeSet;

use toml::{Table, Value};

/// Empty for a submission that has none.
#[derive(Default)]
pub struct Manifest(pub Table);

#[derive(Default)]
pub struct Dependency {
    /// What the program calls it.
    pub name: String,
    /// What crates.io calls it.
    pub package: String,
    pub version: String,
    pub features: Vec<String>,
    pub path: Option<String>,
}

fn words(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

impl Manifest {
    pub fn text(&self, table: &str, key: &str) -> Option<&str> {
        self.inherited(table, key, self.0.get(table)?.get(key)?).as_str()
    }

    /// Follows `workspace = true`.
    fn inherited<'a>(&'a self, table: &str, key: &str, own: &'a Value) -> &'a Value {
        let shared = || self.0.get("workspace")?.get(table)?.get(key);
        own.get("workspace").and_then(|_| shared()).unwrap_or(own)
    }

    pub fn edition(&self) -> &str {
        let has_none = self.0.get("package").is_some_and(|it| it.get("edition").is_none());
        self.text("package", "edition").unwrap_or(if has_none { "2015" } else { "2024" })
    }

    /// For any system.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let of_systems = self.0.get("target").and_then(Value::as_table).into_iter().flatten();
        let tables = of_systems.filter_map(|(_, system)| system.get("dependencies"));
        let tables = self.0.get("dependencies").into_iter().chain(tables);
        let dependency = |(name, own): (&String, &Value)| {
            let listed = self.inherited("dependencies", name, own);
            let text = |key| listed.get(key).and_then(Value::as_str);
            let features = words(own.get("features")).chain(words(listed.get("features")));
            Dependency {
                name: name.replace('-', "_"),
                package: text("package").unwrap_or(name).to_string(),
                version: listed.as_str().or(text("version")).unwrap_or("*").to_string(),
                features: features.map(String::from).collect(),
                path: text("path").map(|it| it.replace('\\', "/")),
            }
        };
        tables.filter_map(Value::as_table).flatten().map(dependency).collect()
    }

    /// Its own features that are on by default, and such entries as `graphwin/sound`.
    pub fn default_features(&self) -> BTreeSet<&str> {
        let (mut on, mut next) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = next.pop() {
            if on.insert(feature) {
                next.extend(words(self.0.get("features").and_then(|all| all.get(feature))));
            }
        }
        on
    }

    /// Those that Cargo would give `env!`.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        let text = |key| self.text("package", key).unwrap_or_default().to_string();
        let authors = words(self.0.get("package").and_then(|it| it.get("authors")));
        let version = self.text("package", "version").unwrap_or("0.0.0");
        let part =
            |place| version.split(['.', '-', '+']).nth(place).unwrap_or_default().to_string();
        vec![
            ("CARGO_PKG_NAME", text("name")),
            ("CARGO_BIN_NAME", text("name")),
            ("CARGO_CRATE_NAME", text("name").replace('-', "_")),
            ("CARGO_PKG_VERSION", version.to_string()),
            ("CARGO_PKG_VERSION_MAJOR", part(0)),
            ("CARGO_PKG_VERSION_MINOR", part(1)),
            ("CARGO_PKG_VERSION_PATCH", part(2)),
            ("CARGO_PKG_AUTHORS", authors.collect::<Vec<_>>().join(":")),
            ("CARGO_PKG_DESCRIPTION", text("description")),
            ("CARGO_PKG_HOMEPAGE", text("homepage")),
            ("CARGO_PKG_LICENSE", text("license")),
            ("CARGO_PKG_REPOSITORY", text("repository")),
        ]
    }
}
