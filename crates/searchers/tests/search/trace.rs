use searchers::{Algorithm, Memory, Method, Searcher, Ties, Trace};

use crate::random::cases;

#[test]
fn the_first_of_each_frontier_is_taken_next() {
    for (case, mut random) in cases(2000, 12) {
        let estimates = case.arbitrary(&mut random);
        let method = Method {
            memory: [Memory::Reopen, Memory::ExpandOnce, Memory::Tree][random.usize(..3)],
            ties: if random.bool() {
                Ties::Estimate
            } else {
                Ties::by_name(estimates.iter().map(|h| format!("{}", h % 1.0)))
            },
            depth_limit: Some(random.usize(..6)),
            max_expansions: Some(60),
            ..Method::new(Algorithm::ALL[random.usize(..5)])
        };
        let mut trace = Trace::new();
        let stats = method.run(&mut Searcher::new(), case.problem(&estimates), &mut trace).unwrap().stats();
        let fronts: Vec<_> = trace.fronts(&method, 1).collect();
        for (front, next) in fronts.iter().zip(&trace.steps()[1..]) {
            let expected = if next.new_bound.is_some() { None } else { Some(&next.taken) };
            assert_eq!(front.first.first(), expected, "seed {}", case.seed);
        }
        assert_eq!(trace.steps().iter().map(|step| step.neighbours.len() as u64).sum::<u64>(), stats.generated);
        if !method.algorithm.is_depth_first() {
            assert_eq!(fronts.iter().map(|front| front.len as u64).fold(1, u64::max), stats.peak_frontier);
        }
    }
}

#[test]
fn events_survive_serialisation() {
    for (case, mut random) in cases(20, 12) {
        let mut events = Vec::new();
        let method = Method::new(Algorithm::ALL[random.usize(..5)]);
        method
            .run(&mut Searcher::new(), case.problem(&case.admissible(&mut random)), &mut |event| events.push(event))
            .unwrap();
        let json = serde_json::to_string(&events).unwrap();
        assert_eq!(serde_json::from_str::<Vec<searchers::Event>>(&json).unwrap(), events);
    }
}

#[test]
fn names_sort_as_people_sort_them() {
    assert_eq!(Ties::by_name(["b", "10", "C", "9", "a"]), Ties::Name([3, 1, 4, 0, 2].into()));
}
