//! Expands the few kinds of `macro_rules` that give shapes their methods.

use std::collections::HashMap;

use proc_macro2::{Group, TokenStream, TokenTree};

/// What a macro's variables stand for.
type Values = HashMap<String, TokenTree>;

/// `rules` is the inside of a `macro_rules`. Gives nothing if the call fits no rule of a known kind.
pub fn expand(rules: &TokenStream, arguments: &TokenStream) -> TokenStream {
    let parts = Vec::from_iter(rules.clone().into_iter().filter_map(inside));
    let arguments = list(arguments);
    for rule in parts.chunks(2) {
        let (pattern, body) = (list(&rule[0]), &rule[1]);
        if rule[0].to_string().replace(' ', "") == "$($kind:ident)*" {
            let repeated = body.clone().into_iter().find_map(inside).unwrap();
            let each = |kind| substitute(&repeated, &Values::from([("kind".into(), kind)]));
            return arguments.into_iter().flat_map(each).collect();
        } else if let Some(values) = bind(&pattern, &arguments) {
            return substitute(body, &values);
        }
    }
    TokenStream::new()
}

fn list(tokens: &TokenStream) -> Vec<TokenTree> {
    tokens.clone().into_iter().collect()
}

fn inside(token: TokenTree) -> Option<TokenStream> {
    if let TokenTree::Group(group) = token { Some(group.stream()) } else { None }
}

fn is_dollar(token: &TokenTree) -> bool {
    token.to_string() == "$"
}

/// A pattern is made of fixed words and `$name:literal`.
fn bind(pattern: &[TokenTree], arguments: &[TokenTree]) -> Option<Values> {
    match (pattern, arguments) {
        ([], []) => Some(Values::new()),
        ([dollar, name, _, _, pattern @ ..], [value, arguments @ ..]) if is_dollar(dollar) => {
            let mut values = bind(pattern, arguments)?;
            values.insert(name.to_string(), value.clone());
            Some(values)
        }
        ([word, pattern @ ..], [given, arguments @ ..])
            if word.to_string() == given.to_string() =>
        {
            bind(pattern, arguments)
        }
        _ => None,
    }
}

fn substitute(body: &TokenStream, values: &Values) -> TokenStream {
    let (mut tokens, mut result) = (body.clone().into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        result.push(match token {
            TokenTree::Group(group) => {
                let mut filled = Group::new(group.delimiter(), substitute(&group.stream(), values));
                filled.set_span(group.span());
                filled.into()
            }
            _ if is_dollar(&token) => values[&tokens.next().unwrap().to_string()].clone(),
            _ => token,
        });
    }
    result.into_iter().collect()
}
