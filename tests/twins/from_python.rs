//! The Python half of each pair in the manual.

use crate::pairs;
use crate::screen::Screen;

#[test]
#[ignore = "needs graphics.py and Xvfb: run .ci/twins"]
fn each_prints_what_the_page_says() {
    let python = std::env::var("PYTHON_WITH_GRAPHICS").expect("the Python that .ci/twins sets up");
    let screen = Screen::bare();
    for pair in pairs::all() {
        screen.home.write("pair.py", &pair.python);
        let outcome = screen.start(&python, &["pair.py"]).finish();
        outcome.assert(0, &[]);
        assert_eq!(outcome.out, pair.output);
    }
}
