//! What the two kinds of page share.

/// Each page begins so, which is how the command knows its own.
pub const START: &str = "<!DOCTYPE html>\n<!-- Written by graphwin, which may replace it. -->\n";

/// Safe in an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "");
    html_escape::encode_quoted_attribute(&text).into_owned()
}

/// `body` is HTML already.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "{START}<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n<body>\n{body}</body>\n</html>\n",
        escaped(title),
        include_str!("style.css"),
    )
}

pub fn quiet(words: &str) -> String {
    format!("<span class=\"quiet\">{}</span>", escaped(words))
}

/// A quiet paragraph.
pub fn aside(words: &str) -> String {
    format!("<p class=\"quiet\">{}</p>\n", escaped(words))
}

/// Nothing, if there is nothing to put between the two.
pub fn between(start: &str, html: &str, end: &str) -> String {
    if html.is_empty() { String::new() } else { format!("{start}{html}{end}") }
}

/// A row of a table of points. `html` describes them.
pub fn points_row(html: &str, points: &str) -> String {
    format!("<tr><td>{html}<td class=\"number\">{points}\n")
}

pub fn out_of(points: Option<f64>, most: f64) -> String {
    format!("{} of {most}", points_or_dots(points))
}

/// One part of a link's path.
pub fn linked(name: &str) -> String {
    percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC).to_string()
}

pub fn points_or_dots(points: Option<f64>) -> String {
    points.map_or("…".to_string(), |points| points.to_string())
}
