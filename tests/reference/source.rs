//! Reads the public types and calls out of the library's source.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use proc_macro2::TokenStream;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, ImplItem, Item, Lit, Signature, UseTree, Visibility};
use walkdir::WalkDir;

use crate::macros;

/// The files whose `pub use` lines make things public, and what a program writes to get them.
const EXPORTS: [(&str, &str); 3] = [
    ("lib.rs", "graphwin"),
    ("facade/more/mod.rs", "graphwin::more"),
    ("testing/mod.rs", "graphwin::testing"),
];

#[derive(Clone, PartialEq)]
pub struct Call {
    pub name: String,
    pub signature: String,
    pub doc: String,
    pub aliases: Vec<String>,
}

#[derive(Default)]
pub struct Library {
    /// Each public name, and its module.
    pub exports: Vec<(String, &'static str)>,
    /// The doc comment of each type.
    pub types: HashMap<String, String>,
    pub functions: HashMap<String, Call>,
    /// Of each type: its methods, fields, variants and constants.
    pub members: HashMap<String, Vec<Call>>,
    macros: HashMap<String, TokenStream>,
    /// The public names of the folder that is being read.
    wanted: Vec<String>,
}

pub fn read(src: &Path) -> Library {
    let items_of = |path: &Path| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items;
    let mut library = Library::default();
    for (file, module) in EXPORTS {
        for item in items_of(&src.join(file)) {
            if let Item::Use(item) = item
                && is_public(&item.vis)
            {
                library.exports.extend(names_in(&item.tree).into_iter().map(|name| (name, module)));
            }
        }
    }
    for (folder, is_testing) in [("values", false), ("facade", false), ("testing", true)] {
        let files = WalkDir::new(src.join(folder)).sort_by_file_name().into_iter().flatten();
        let files = files.filter(|it| it.path().extension().is_some_and(|it| it == "rs"));
        let items = Vec::from_iter(files.flat_map(|file| items_of(file.path())));
        for item in &items {
            if let Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) = item {
                library.macros.insert(name.to_string(), mac.tokens.clone());
            }
        }
        // `testing` has private types with the names of public shapes.
        let exports = library.exports.iter().filter(|it| it.1.ends_with("testing") == is_testing);
        library.wanted = exports.map(|(name, _)| name.clone()).collect();
        items.iter().for_each(|item| library.add_item(item));
    }
    library
}

impl Library {
    /// The types that have this very call.
    pub fn owners(&self, call: &Call) -> BTreeSet<&str> {
        let owners = self.members.iter().filter(|(_, calls)| calls.contains(call));
        owners.map(|(name, _)| name.as_str()).collect()
    }

    fn add_item(&mut self, item: &Item) {
        match item {
            Item::Fn(item) if is_public(&item.vis) && self.is_wanted(&item.sig.ident) => {
                self.functions
                    .insert(item.sig.ident.to_string(), function("", &item.sig, &item.attrs));
            }
            Item::Struct(item) if self.is_wanted(&item.ident) => {
                let owner = item.ident.to_string();
                self.types.insert(owner.clone(), doc_of(&item.attrs));
                for field in item.fields.iter().filter(|it| is_public(&it.vis)) {
                    let Some(name) = &field.ident else { continue };
                    self.add(
                        &owner,
                        call(name, format!("{name}: {}", text_of(&field.ty)), &field.attrs),
                    );
                }
            }
            Item::Enum(item) if self.is_wanted(&item.ident) => {
                let owner = item.ident.to_string();
                self.types.insert(owner.clone(), doc_of(&item.attrs));
                for variant in &item.variants {
                    let fields = if variant.fields.is_empty() {
                        String::new()
                    } else {
                        text_of(&variant.fields)
                    };
                    let signature = format!("{owner}::{}{fields}", variant.ident);
                    self.add(&owner, call(&variant.ident, signature, &variant.attrs));
                }
            }
            Item::Impl(item) => {
                let syn::Type::Path(owner) = &*item.self_ty else { return };
                let owner = owner.path.segments.last().unwrap().ident.to_string();
                match (&item.trait_, item.items.first()) {
                    (None, _) => {
                        item.items.iter().for_each(|member| self.add_member(&owner, member))
                    }
                    (Some((_, name, _)), Some(_)) => {
                        let name = name.segments.last().unwrap().ident.to_string();
                        if let Some((name, signature)) = use_of_trait(&name, &owner) {
                            self.add(&owner, call(name, signature, &item.attrs));
                        }
                    }
                    _ => {}
                }
            }
            Item::Macro(item) if item.ident.is_none() => {
                let file: syn::File = syn::parse2(self.expand(&item.mac)).unwrap();
                file.items.iter().for_each(|item| self.add_item(item));
            }
            _ => {}
        }
    }

    fn add_member(&mut self, owner: &str, member: &ImplItem) {
        match member {
            ImplItem::Fn(member) if is_public(&member.vis) => {
                self.add(owner, function(owner, &member.sig, &member.attrs));
            }
            ImplItem::Const(member) if is_public(&member.vis) => {
                let name = &member.ident;
                self.add(owner, call(name, format!("{owner}::{name}"), &member.attrs));
            }
            ImplItem::Macro(member) => {
                let block = format!("impl {owner}").parse::<TokenStream>().unwrap();
                let body = proc_macro2::Group::new(
                    proc_macro2::Delimiter::Brace,
                    self.expand(&member.mac),
                );
                let block = block.into_iter().chain([body.into()]).collect();
                self.add_item(&syn::parse2(block).unwrap());
            }
            _ => {}
        }
    }

    /// What has no doc comment is not public, since the compiler asks for one there.
    fn add(&mut self, owner: &str, call: Call) {
        if self.is_wanted(&owner) && !call.doc.is_empty() {
            self.members.entry(owner.into()).or_default().push(call);
        }
    }

    fn is_wanted(&self, name: &impl ToString) -> bool {
        self.wanted.contains(&name.to_string())
    }

    fn expand(&self, call: &syn::Macro) -> TokenStream {
        let rules = self.macros.get(&text_of(&call.path));
        rules.map(|rules| macros::expand(rules, &call.tokens)).unwrap_or_default()
    }
}

/// How a program uses one of std's traits.
fn use_of_trait(name: &str, owner: &str) -> Option<(&'static str, String)> {
    Some(match name {
        "Clone" => ("clone", "clone(&self) -> Self".into()),
        "Default" => ("default", format!("{owner}::default() -> {owner}")),
        "FromStr" => ("parse", format!("text.parse::<{owner}>() -> Result<{owner}, Error>")),
        "Display" => ("to_string", "to_string(&self) -> String".into()),
        "PartialEq" => ("==", "a == b".into()),
        _ => return None,
    })
}

fn function(owner: &str, signature: &Signature, attributes: &[Attribute]) -> Call {
    let is_static = !owner.is_empty() && signature.receiver().is_none();
    let prefix = if is_static { format!("{owner}::") } else { String::new() };
    let generics = signature.generics.lt_token.as_ref().map(|_| text_of(&signature.generics));
    let arguments = Vec::from_iter(signature.inputs.iter().map(text_of)).join(", ");
    let result = match &signature.output {
        syn::ReturnType::Type(_, result) => format!(" -> {}", text_of(result)),
        _ => String::new(),
    };
    let (name, generics) = (&signature.ident, generics.unwrap_or_default());
    call(name, format!("{prefix}{name}{generics}({arguments}){result}"), attributes)
}

fn call(name: impl ToString, signature: String, attributes: &[Attribute]) -> Call {
    let lists = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    let aliases = lists.filter(|it| it.path.is_ident("doc")).filter_map(|it| {
        Some(it.tokens.to_string().strip_prefix("alias = ")?.trim_matches('"').to_string())
    });
    Call { name: name.to_string(), signature, doc: doc_of(attributes), aliases: aliases.collect() }
}

fn doc_of(attributes: &[Attribute]) -> String {
    let values = attributes.iter().filter_map(|it| it.meta.require_name_value().ok());
    let lines = values.filter(|it| it.path.is_ident("doc")).map(|it| {
        let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &it.value else { panic!("no text") };
        let line = line.value();
        line.strip_prefix(' ').unwrap_or(&line).to_string()
    });
    Vec::from_iter(lines).join("\n")
}

/// As it is written, on one line.
fn text_of(node: &impl Spanned) -> String {
    let text = node.span().source_text().unwrap_or_default();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => Vec::new(),
    }
}
