//! Rust source as its tokens, without comments or layout.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(PartialEq)]
pub enum Token {
    /// A keyword too.
    Name(String),
    /// As it is written, with any quotes.
    Literal(String),
    Mark(char),
}

/// It is empty for text that cannot be Rust, such as with a bracket left open.
pub fn of(source: &str) -> Vec<Token> {
    // rustc passes over a first line such as `#!/bin/sh`.
    let has_shebang = source.starts_with("#!") && !source[2..].trim_start().starts_with('[');
    let source = if has_shebang { source.split_once('\n').unwrap_or_default().1 } else { source };
    let stream: TokenStream = source.parse().unwrap_or_default();
    // Brackets may be nested deeper than the stack allows.
    let (mut open, mut tokens) = (vec![(stream.into_iter(), None)], Vec::new());
    while let Some((trees, _)) = open.last_mut() {
        match trees.next() {
            None => tokens.extend(open.pop().and_then(|(_, closing)| closing)),
            Some(TokenTree::Ident(name)) => tokens.push(Token::Name(name.to_string())),
            Some(TokenTree::Literal(value)) => tokens.push(Token::Literal(value.to_string())),
            Some(TokenTree::Punct(mark)) => tokens.push(Token::Mark(mark.as_char())),
            Some(TokenTree::Group(group)) => {
                let (delimiter, stream) = (group.delimiter(), group.stream());
                let [opening, closing] = match delimiter {
                    Delimiter::Brace => ['{', '}'],
                    Delimiter::Bracket => ['[', ']'],
                    Delimiter::Parenthesis | Delimiter::None => ['(', ')'],
                };
                // The lexer gives a doc comment as `#[doc = "…"]` or `#![doc = "…"]`.
                let first = || stream.clone().into_iter().next();
                if opening == '[' && matches!(first(), Some(TokenTree::Ident(it)) if it == "doc") {
                    tokens.pop_if(|it| *it == Token::Mark('!'));
                    if tokens.pop_if(|it| *it == Token::Mark('#')).is_some() {
                        continue;
                    }
                }
                tokens.push(Token::Mark(opening));
                open.push((stream.into_iter(), Some(Token::Mark(closing))));
            }
        }
    }
    tokens
}
