//! Rust source as its tokens, without comments or layout.

use std::ops::Range;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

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
    with_places(source).into_iter().map(|(token, _)| token).collect()
}

/// Each with its bytes in the source.
pub fn with_places(source: &str) -> Vec<(Token, Range<usize>)> {
    // rustc passes over a first line such as `#!/bin/sh`.
    let has_shebang = source.starts_with("#!") && !source[2..].trim_start().starts_with('[');
    let skipped = if has_shebang { source.find('\n').unwrap_or(source.len()) } else { 0 };
    let stream: TokenStream = source[skipped..].parse().unwrap_or_default();
    let at = |token, span: Span| {
        (token, skipped + span.byte_range().start..skipped + span.byte_range().end)
    };
    // Brackets may be nested deeper than the stack allows.
    let (mut open, mut tokens) = (vec![(stream.into_iter(), None)], Vec::new());
    while let Some((trees, _)) = open.last_mut() {
        let Some(tree) = trees.next() else {
            tokens.extend(open.pop().and_then(|(_, closing)| closing));
            continue;
        };
        match &tree {
            TokenTree::Ident(name) => tokens.push(at(Token::Name(name.to_string()), tree.span())),
            TokenTree::Literal(it) => tokens.push(at(Token::Literal(it.to_string()), tree.span())),
            TokenTree::Punct(mark) => tokens.push(at(Token::Mark(mark.as_char()), tree.span())),
            TokenTree::Group(group) => {
                let (delimiter, stream) = (group.delimiter(), group.stream());
                let [opening, closing] = match delimiter {
                    Delimiter::Brace => ['{', '}'],
                    Delimiter::Bracket => ['[', ']'],
                    Delimiter::Parenthesis | Delimiter::None => ['(', ')'],
                };
                // The lexer gives a doc comment as `#[doc = "…"]` or `#![doc = "…"]`.
                let first = || stream.clone().into_iter().next();
                if opening == '[' && matches!(first(), Some(TokenTree::Ident(it)) if it == "doc") {
                    tokens.pop_if(|it| it.0 == Token::Mark('!'));
                    if tokens.pop_if(|it| it.0 == Token::Mark('#')).is_some() {
                        continue;
                    }
                }
                tokens.push(at(Token::Mark(opening), group.span_open()));
                open.push((stream.into_iter(), Some(at(Token::Mark(closing), group.span_close()))));
            }
        }
    }
    tokens
}
