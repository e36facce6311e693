//! Part marks, seeds, repeating and printing, and how a report tells of them.

use crate::check::{check, test};

#[test]
fn a_check_with_a_cost_loses_only_that_and_one_mistake_costs_once() {
    let (outcome, report) = check(
        r#"test "Parts" 10 points
               repeat 3
                   expect "absent" or lose 1 point
               end
               expect Circle or lose 2.5 points    # draw a ball
               expect Oval or lose 2.5 points      # draw a ball
               expect "hang" or lose 4 points
           end
           test "Goes on" 1 point
               needs "Parts"
               expect "hang"
           end
           test "Never below 0" 1 point
               expect Sector or lose 5 points
           end
           test "Stops" 4 points
               expect Polygon or lose 1 point
               expect Image
           end"#,
    );
    for line in
        ["6.5/10  Parts", "1/1  Goes on", "0/1  Never below 0", "0/4  Stops", "\n7.5 of 16 points"]
    {
        assert!(outcome.out.contains(line), "{line}: {}", outcome.out);
    }
    assert!(report.contains("Partly right: Parts") && report.matches("draw a ball").count() == 1);
}

#[test]
fn a_test_with_seeds_must_hold_for_each_and_names_the_one_that_fails() {
    let face = |face| {
        test(&format!("Shows {face}"), &format!("click \"save\"\nexpect printed \"shows {face}\""))
    };
    let rubric: String = (1..=6).map(face).collect();
    assert!(check(&rubric).0.out.contains("\n1 of 6 points"));
    let (outcome, _) = check(&rubric.replace("point\n", "point\nseeds 20\n"));
    assert!(outcome.out.contains("\n0 of 6 points"), "{}", outcome.out);
    assert_eq!(outcome.out.matches("with GRAPHWIN_SEED set to").count(), 1);
}

#[test]
fn a_repeat_stops_when_its_check_holds_or_its_count_is_reached() {
    let saving = |head: &str, count| {
        let lines = format!(
            "{head}\nclick \"save\"\nend\nclick \"leave\"\nexpect printed {count} line \"Saves\""
        );
        test(head.replace('"', "").as_str(), &lines)
    };
    let rubric = [
        saving("repeat 9 until printed number \"Saves\" 3", 3),
        saving("repeat 4 until \"absent\"", 4),
        saving("repeat 4 until \"hang\"", 0),
    ];
    check(&rubric.concat()).0.assert(0, &[]);
}

#[test]
fn failures_that_only_look_alike_are_not_said_to_have_one_cause() {
    let rubric = [test("a", "click 1 1\nexpect exit"), test("b", "click \"save\"\nexpect exit")];
    assert!(!check(&rubric.concat()).1.contains("Same cause"));
    assert!(
        check(&[rubric[0].clone(), rubric[0].replace("\"a\"", "\"b\"")].concat())
            .1
            .contains("Same cause")
    );
}

#[test]
fn a_report_spells_out_a_name_or_gives_its_noun() {
    let names = "name RoundThing Circle fill \"red\" or Oval\nname Baddie \"enemy ship\" Polygon\n";
    let tests = [
        test("a", "expect 2+ RoundThing"),
        test("b", "click Baddie\nexpect exit"),
        test("c", "expect sometime RoundThing"),
        test("d", "expect Polygon differs between seeds"),
    ];
    let (outcome, report) = check(&(names.to_string() + &tests.concat()));
    assert!(!report.contains("RoundThing") && !report.contains("Baddie"));
    for words in [
        "2 shapes, each a Circle (fill red) or an Oval",
        "click an enemy ship",
        "no Circle or Oval",
        "no such Polygon",
    ] {
        assert!(outcome.out.contains(words), "{words}: {}", outcome.out);
    }
}
