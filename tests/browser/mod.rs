//! The HTML page and the SVG labels in a real browser. These need `chromium` on the path.

mod chromium;

use serde_json::json;

use self::chromium::Chromium;
use crate::pictures::{HOSTILE, HOSTILE_ENDS, HOSTILE_NAMES, edges, walled_grid};
use crate::support::{Run, on_map, run, waypath};

fn opened(run: &Run) -> Chromium {
    let mut page = Chromium::start();
    page.open("page.html", &run.out);
    page
}

fn position(page: &mut Chromium) -> String {
    page.texts("#position").concat()
}

/// Each waiting node with its f.
fn frontier(page: &mut Chromium) -> String {
    page.texts("td:first-child, td:last-child").join(" ")
}

#[test]
#[ignore = "needs chromium"]
fn buttons_keys_and_the_slider_step_through_romania() {
    let page = &mut opened(&waypath("trace Arad Bucharest --format html").exits(0));
    assert_eq!([position(page), frontier(page)], ["step 0 of 6", "Arad 366"]);
    page.click("#forward");
    let first_step = page.eval("all('main')[0].innerHTML");
    assert_eq!(frontier(page), "Sibiu 393 Timisoara 447 Zerind 449");
    page.press("ArrowRight");
    assert!(page.texts(".why")[0].starts_with("Sibiu is taken because it has the lowest f on the frontier: 393"));
    assert_eq!(
        page.eval("['.map .expanded', '.map .waiting', '.tree rect'].map((s) => all(s).length)"),
        json!([2, 5, 8])
    );
    page.click("#back");
    assert_eq!(page.eval("all('main')[0].innerHTML"), first_step);

    for (key, step) in [("End", 6), ("ArrowRight", 6), ("ArrowLeft", 5), ("Home", 0), ("PageDown", 5), ("PageUp", 0)] {
        page.press(key);
        assert_eq!(position(page), format!("step {step} of 6"), "{key}");
    }
    page.click("#scrub");
    assert_eq!(position(page), "step 3 of 6");
    page.press("ArrowRight");
    assert_eq!(frontier(page), "Pitesti 417 Timisoara 447 Zerind 449 Bucharest 450 Craiova 526 Oradea 671");

    page.click("#first");
    page.press(" ");
    assert_eq!(page.texts("#play"), ["Pause"]);
    page.click("#play");
    assert_eq!(page.texts("#play"), ["Play"]);
    page.eval("all('#speed')[0].value = 20");
    page.click("#play");
    page.wait_until("all('#play')[0].textContent === 'Play'");
    assert!(position(page) == "step 6 of 6" && page.texts(".why b")[0].starts_with("418 km, the cheapest"));
    assert_eq!(page.eval("all('.map .route')[0].getAttribute('d').match(/M/g).length"), 4);

    let width = |page: &mut Chromium| page.eval("all('.layers')[0].offsetWidth").as_f64().unwrap();
    let before = width(page);
    page.click(".in");
    assert!(width(page) > 1.9 * before);
}

#[test]
#[ignore = "needs chromium"]
fn the_page_shows_the_frontier_that_the_trace_prints() {
    let page = &mut Chromium::start();
    for (nth, search) in [
        "Arad Bucharest -a ida",
        "Neamt Drobeta -a greedy-dfs --depth-limit 7",
        "Iasi Fagaras -a greedy --tree",
        "Oradea Eforie -a dijkstra",
        "S G -m tests/cases/reopen.toml",
        "S G -m tests/cases/wrong-way.toml",
        "Arad Bucharest --max-expansions 0",
    ]
    .iter()
    .enumerate()
    {
        page.open(&format!("{nth}.html"), &waypath(&format!("trace {search} --format html")).out);
        let text = waypath(&format!("trace {search}")).out;
        for printed in text.lines().filter_map(|line| line.trim().strip_prefix("frontier: ")) {
            page.press("ArrowRight");
            assert_eq!(frontier(page), printed.replace(['(', ')', ','], "").replace("empty", ""), "{search}");
        }
        page.press("ArrowRight");
        assert!(page.texts(".why b")[0].contains("expansion"), "{search}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn two_searches_step_together_on_any_screen() {
    let page = &mut opened(&waypath("compare Arad Bucharest --format html").exits(0));
    assert_eq!(page.texts("h2"), ["Greedy best-first", "A*"]);
    page.press("PageDown");
    let endings = page.texts(".why b");
    assert!(endings[0].starts_with("450 km") && endings[1].is_empty(), "{endings:?}");
    assert!(page.texts(".why")[1].starts_with("Pitesti"));
    for width in [1400, 800, 340] {
        page.resize(width, 700);
        page.wait_until("all('.layers').every((map) => map.offsetWidth > 250 && map.offsetWidth <= innerWidth)");
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true, "{width}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn hostile_names_stay_text() {
    let page = &mut opened(&on_map("m.toml", HOSTILE, &format!("trace {HOSTILE_ENDS} --format html")).exits(0));
    page.press("End");
    for part in [".map text", ".tree text"] {
        let shown = page.texts(part);
        assert!(HOSTILE_NAMES.iter().all(|name| shown.iter().any(|text| text == name)), "{shown:?}");
    }
    assert_eq!(page.eval("document.title"), "A*: </script> to <img/src/onerror=a()>");
    assert!(page.texts(".why b")[0].starts_with("5 <i>&amp;"));
    assert_eq!(page.eval("['script', 'img, i', 'b'].map((tags) => all(tags).length)"), json!([2, 0, 1]));
}

/// What keeps it smooth is that a step draws little, however long the search. The time is printed, not judged.
fn scrub_to_and_fro(page: &mut Chromium) {
    let scrubbing = page.eval(
        "(async () => {
            const [[scrub], began] = [all('#scrub'), performance.now()];
            let elements = 0;
            for (let nth = 1; nth <= 100; nth++) {
                scrub.value = ((nth * 37) % 101) / 100 * scrub.max;
                scrub.dispatchEvent(new Event('input'));
                await new Promise(requestAnimationFrame);
                elements = Math.max(elements, all('*').length);
            }
            return { elements, milliseconds: (performance.now() - began) / 100 };
        })()",
    );
    println!("{}: {} ms a frame while scrubbing", position(page), scrubbing["milliseconds"]);
    assert!(scrubbing["elements"].as_u64().unwrap() < 1500, "{scrubbing}");
}

#[test]
#[ignore = "needs chromium and WAYPATH_DATA"]
fn london_stays_light() {
    let map =
        std::env::var("WAYPATH_DATA").expect("WAYPATH_DATA names the folder of public maps") + "/toml/london-tube.toml";
    let page = &mut opened(&run(["trace", "Amersham", "Upminster", "-m", &map, "--format", "html"]).exits(0));
    scrub_to_and_fro(page);
    page.press("End");
    assert!(page.texts(".why b")[0].starts_with("104 min"));
}

#[test]
#[ignore = "needs chromium"]
fn twenty_thousand_steps_stay_light() {
    let page = &mut opened(&on_map("m.map", &walled_grid(150), "trace 0,0 0,149 -a dijkstra --format html").exits(0));
    let last = page.eval("Number(all('#scrub')[0].max)").as_u64().unwrap();
    assert!(last >= 20_000, "{last}");
    scrub_to_and_fro(page);
    page.press("Home");
    page.press(" ");
    page.wait_until("all('#scrub')[0].value > 2000");
    page.press("End");
    assert!(page.texts(".why")[0].starts_with("0,149 "));
}

#[test]
#[ignore = "needs chromium"]
fn no_label_overlaps_another_or_leaves_the_picture() {
    let star = edges((0..30).map(|leaf| format!("Hub Wolverhampton{leaf} {leaf}.25")));
    let dense = edges((0..9).flat_map(|a| (0..a).map(move |b| format!("n{a} n{b} {}", a * b + 10))));
    let page = &mut Chromium::start();
    for (nth, run) in [
        waypath("route Arad Bucharest --format svg"),
        waypath("route Timisoara Neamt --via Giurgiu --avoid Pitesti --format svg"),
        waypath("trace Arad Bucharest --format svg"),
        waypath("trace Oradea Eforie -a ida --weight 1.5 --format svg"),
        on_map("m.toml", &star, "route Hub Wolverhampton7 --format svg"),
        on_map("m.toml", &dense, "route n1 n8 --format svg"),
    ]
    .into_iter()
    .enumerate()
    {
        // Text in the definitions is not laid out, so each use of them gives way to the thing itself.
        page.open(&format!("{nth}.svg"), &run.exits(0).out);
        page.eval("all('use').forEach((use) => use.replaceWith(all(use.href.baseVal)[0]))");
        let faults = page.eval(
            "all('text:not(.order)').map((text) => [text.textContent, text.getBoundingClientRect()]).flatMap(
                ([text, a], nth, labels) => [
                    ...labels.slice(0, nth).filter(([, b]) =>
                        a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom
                    ).map(([other]) => `${text} covers ${other}`),
                    ...(a.width && a.left >= 0 && a.right <= all('svg')[0].width.baseVal.value ? [] : [`${text} is cut`]),
                ])",
        );
        assert_eq!(faults, json!([]), "picture {nth}");
    }
}
