//! `index.html`: the class, and which tests most students failed.

use super::html::{between, escaped, linked, page, points_or_dots, points_row, quiet};
use super::{TEACHERS_FOLDER, names_of, sentence};
use crate::alike::Pair;
use crate::marking::{Mark, Marker, Sheet};
use crate::remark::{Remark, Urgency};
use crate::table::Standing;

/// alike.csv has the rest.
const MOST_PAIRS: usize = 30;

pub fn render(
    marker: &Marker,
    sheets: &[Sheet],
    standings: &[Standing],
    remarks: &[Remark],
    pairs: &[Pair],
) -> String {
    let (title, out_of) = (&marker.rubric.title, marker.out_of());
    let mut points: Vec<f64> = sheets.iter().filter_map(Sheet::points).collect();
    points.sort_by(f64::total_cmp);
    let median =
        points.get(points.len() / 2).map(|upper| (upper + points[(points.len() - 1) / 2]) / 2.0);
    let median = median
        .map_or(String::new(), |median| format!(" The tests' median is {median} of {out_of}."));
    let manual = match marker.manual_points() {
        0.0 => String::new(),
        points => format!(" {points} more points are for you to mark."),
    };
    let finished = standings.iter().filter(|it| it.total.is_some()).count();
    let mut body = format!(
        "<h1>{}</h1>\n<p>{finished} of {} students have their totals.{median}{manual} \
         Write your marks in <a href=\"marks.csv\">marks.csv</a>, and grade again.</p>\n",
        escaped(title),
        standings.len(),
    );
    body += &needing_attention(sheets, remarks);
    body += &much_alike(sheets, pairs);
    body += "<h2>Students</h2>\n<table>\n<tr><th>Student<th class=\"number\">Tests<th><th class=\"number\">Total<th>Result<th>\n";
    for (sheet, standing) in sheets.iter().zip(standings) {
        let points = standing.points.map_or("<td><td>".to_string(), |points| {
            format!("<td class=\"number\">{points} of {out_of}<td><meter value=\"{points}\" max=\"{out_of}\"></meter>")
        });
        body += &format!(
            "<tr><td>{}{}{points}<td class=\"number\">{}<td>{} {}\
             <td class=\"number\"><a href=\"{}/report.html\">Report</a>\n",
            link_to(&sheet.name),
            if standing.student.is_late { " <span class=\"failed\">late</span>" } else { "" },
            points_or_dots(standing.total),
            escaped(&sentence(&sheet.summary())),
            quiet(&sheet.notes.join(" ")),
            linked(&sheet.name),
        );
    }
    page(title, &(body + "</table>\n" + &commonest_failures(marker, sheets)))
}

fn link_to(student: &str) -> String {
    let (folder, file) = (linked(TEACHERS_FOLDER), linked(student));
    format!("<a href=\"{folder}/{file}.html\">{}</a>", escaped(student))
}

/// With a link, if there is a page for them.
fn name_in(sheets: &[Sheet], name: &str) -> String {
    if sheets.iter().any(|it| it.name == name) { link_to(name) } else { escaped(name) }
}

fn needing_attention(sheets: &[Sheet], remarks: &[Remark]) -> String {
    let item = |Remark { urgency, names, words }: &Remark| {
        let class = if *urgency == Urgency::NeedsAction { " class=\"urgent\"" } else { "" };
        let html = match &names[..] {
            [] => escaped(&sentence(words)),
            [name] => format!("{} {}.", name_in(sheets, name), escaped(words)),
            _ => {
                let item = |name: &String| format!("<li>{}", name_in(sheets, name));
                let (count, items) = (names.len(), String::from_iter(names.iter().map(item)));
                format!("Each of these {count} {}.<ul class=\"names\">{items}</ul>", escaped(words))
            }
        };
        format!("<li{class}>{html}</li>\n")
    };
    let start = "<section class=\"failure\"><h3>For you to look at</h3>\n<ul>";
    between(start, &String::from_iter(remarks.iter().map(item)), "</ul></section>\n")
}

fn much_alike(sheets: &[Sheet], pairs: &[Pair]) -> String {
    let row = |pair: &Pair| {
        let [one, other] = names_of(pair, sheets).map(|it| name_in(sheets, it));
        points_row(&format!("{one}<td>{other}"), &format!("{}%", pair.percent))
    };
    let start = "<h2>Programs that are much alike</h2>\n<p>This changes no mark and proves nothing, so read both. \
         <a href=\"alike.csv\">alike.csv</a> has every pair.</p>\n\
         <table>\n<tr><th>One<th>The other<th class=\"number\">In common\n";
    between(start, &String::from_iter(pairs.iter().take(MOST_PAIRS).map(row)), "</table>\n")
}

fn commonest_failures(marker: &Marker, sheets: &[Sheet]) -> String {
    let tested = Vec::from_iter(sheets.iter().flat_map(|sheet| &sheet.marks));
    let (all, mut rows) = (tested.len(), Vec::new());
    for (at, name) in marker.rubric.rows.iter().map(|row| escaped(&row.name)).enumerate() {
        let failed = tested.iter().filter(|marks| marks[at].has_failed()).count();
        let blocked = tested.iter().filter(|marks| matches!(marks[at], Mark::Blocked(_))).count();
        let html = format!(
            "<tr><td>{name}<td class=\"number\">{failed} of {all}<td><meter value=\"{failed}\" max=\"{all}\" low=\"0.1\" high=\"0.2\" optimum=\"0\"></meter><td class=\"number\">{blocked}\n"
        );
        rows.extend((failed > 0).then_some((failed, html)));
    }
    rows.sort_by_key(|(failed, _)| std::cmp::Reverse(*failed));
    let start = "<h2>Tests that most students failed</h2>\n\
         <table>\n<tr><th>Test<th class=\"number\">Failed<th><th class=\"number\">Not run\n";
    between(start, &String::from_iter(rows.into_iter().map(|(_, html)| html)), "</table>\n")
}
