//! Coverage, our own planner. A detector learns little from a view that looks like one it has, however informative
//! that view is. So coverage captures a few views spread over the sphere, in one short tour, and keeps those that
//! best stand for the others' appearance. Among several parts it prefers views that leave each capture nearer to a
//! kept view of its own part than to one of any other.

use super::baselines::random_by_area;
use super::method::Ledger;
use super::short_tour;
use crate::first_largest;
use crate::geometry::ViewSphere;
use crate::network::dot;

/// The planner's settings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Coverage {
    /// Views captured for each part, unless the budget needs more.
    probes: usize,
    /// How much telling parts apart counts, beside standing for a part's own views.
    distinction: f32,
    /// A lead in similarity of this much over the nearest other part counts as a likely win.
    margin: f32,
}

impl Default for Coverage {
    fn default() -> Self {
        Self { probes: 32, distinction: 0.25, margin: 0.2 }
    }
}

/// A capture's similarity to the nearest kept view of its own part, and of any other.
#[derive(Clone, Copy)]
struct Served {
    own: f32,
    rival: f32,
}

impl Served {
    fn with(self, similarity: f32, same_part: bool) -> Self {
        if same_part {
            Self { own: self.own.max(similarity), ..self }
        } else {
            Self { rival: self.rival.max(similarity), ..self }
        }
    }
}

impl Coverage {
    /// Parts take turns to keep one view each, so a smaller budget's views are the start of a larger one's.
    pub fn choose(self, sphere: &ViewSphere, ledgers: &mut [Ledger], budget: usize, seed: u64) -> Vec<Vec<usize>> {
        let tour = short_tour(sphere, &spread(sphere, self.probes.max(2 * budget), seed));
        // Captures are numbered part by part.
        let each = tour.len();
        let capture = |ledger: &mut Ledger| tour.iter().map(|&view| ledger.appearance(view)).collect::<Vec<_>>();
        let appearances: Vec<_> = ledgers.iter_mut().flat_map(capture).collect();
        let stands_for: Vec<_> =
            (0..appearances.len()).map(|capture| stands_for(&appearances, capture, each)).collect();
        let mut served = vec![Served { own: -1.0, rival: -1.0 }; appearances.len()];
        let mut kept = vec![Vec::new(); ledgers.len()];

        for part in (0..budget.min(each)).flat_map(|_| 0..ledgers.len()) {
            let keeping = |probe: usize| {
                let targets = served.iter().zip(&stands_for[part * each + probe]).enumerate();
                targets.map(move |(target, (served, &similarity))| served.with(similarity, target / each == part))
            };
            let worth = |probe: usize| match kept[part].contains(&tour[probe]) {
                true => f32::NEG_INFINITY,
                false => keeping(probe).map(|served| self.worth(served)).sum(),
            };
            let best = first_largest((0..each).map(worth)).0;
            served = keeping(best).collect();
            kept[part].push(tour[best]);
        }
        kept
    }

    fn worth(self, Served { own, rival }: Served) -> f32 {
        let lead = (own - rival) / self.margin;
        own + self.distinction * 0.5 * lead / (1.0 + lead * lead).sqrt()
    }
}

/// How well one capture stands for the patch of the sphere around each capture.
fn stands_for(appearances: &[Vec<f32>], capture: usize, each: usize) -> Vec<f32> {
    let mut row: Vec<f32> = appearances.iter().map(|other| dot(&appearances[capture], other)).collect();
    // A capture matches itself perfectly, but its patch only about halfway to its best neighbour. Without this an odd
    // view would be kept just for itself.
    row[capture] = -1.0;
    row[capture] = first_largest(row[capture / each * each..][..each].iter().copied()).1.midpoint(1.0);
    row
}

/// Candidates spread evenly: from a random start, always the one farthest from those so far.
fn spread(sphere: &ViewSphere, count: usize, seed: u64) -> Vec<usize> {
    let mut views = random_by_area(sphere, 1, seed);
    while views.len() < count
        && let Some(view) = sphere.farthest_from(&views)
    {
        views.push(view);
    }
    views
}
