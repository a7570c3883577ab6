//! What a report shows, in words. A difference counts only if its 95% interval leaves out zero.

use super::{Planner, Report, paper};
use crate::detection::Gov;
use crate::planning::Method;
use crate::study::statistics::Interval;
use crate::study::table::views_label;
use std::cmp::Ordering;

const RANDOM: Planner = Planner::Method(Method::Random, None);
const OLIVE: Planner = Planner::Method(Method::Olive, Some(Gov::S1));
const COVERAGE: Planner = Planner::Method(Method::Coverage, None);

fn signed(lead: Interval) -> String {
    format!("{:+.3} [{:+.3}, {:+.3}]", lead.value, lead.low, lead.high).replace('-', "−")
}

fn relation(lead: Ordering) -> &'static str {
    match lead {
        Ordering::Greater => "beats",
        Ordering::Less => "loses to",
        Ordering::Equal => "cannot be told from",
    }
}

impl Report {
    /// Sentences on Table 2, as far as their planners took part.
    pub fn findings(&self) -> Vec<String> {
        let rivals = [(OLIVE, "OLIVE", RANDOM, "random views"), (COVERAGE, "Coverage", OLIVE, "OLIVE")];
        let compared = rivals.map(|(one, name, other, other_name)| self.comparison(one, name, other, other_name));
        compared.into_iter().chain([self.saving()]).flatten().collect()
    }

    /// A sentence for each of Table 1's comparisons.
    pub fn hypothesis_findings(&self) -> Vec<String> {
        let contrasts = paper::TABLE_1.iter().filter_map(|row| self.contrast(row.views));
        let sentences = contrasts.map(|contrast| {
            let (views, lead) = (views_label(contrast.low.arm.views), contrast.high.lead_over(contrast.low));
            format!("With {views}, high goodness {} low goodness: {} in mAP.", relation(lead.sign()), signed(lead))
        });
        sentences.collect()
    }

    fn comparison(&self, one: Planner, name: &str, other: Planner, other_name: &str) -> Option<String> {
        let sign = |views| Some(self.cell(one, views)?.lead_over(self.cell(other, views)?).sign());
        let signs: Vec<_> = self.settings.budgets.iter().filter_map(|&views| Some((views, sign(views)?))).collect();
        let clause = |wanted: Ordering| {
            let budgets: Vec<_> =
                signs.iter().filter(|(_, sign)| *sign == wanted).map(|(views, _)| views.to_string()).collect();
            (!budgets.is_empty()).then(|| format!("{} {other_name} at K = {}", relation(wanted), budgets.join(", ")))
        };
        let clauses: Vec<_> =
            [Ordering::Greater, Ordering::Equal, Ordering::Less].into_iter().filter_map(clause).collect();
        (!clauses.is_empty()).then(|| format!("{name} {}.", clauses.join("; it ")))
    }

    /// The fewest views with which coverage is not behind random views at the largest budget.
    fn saving(&self) -> Option<String> {
        let random = self.cell(RANDOM, *self.settings.budgets.last()?)?;
        let mut cells = self.settings.budgets.iter().filter_map(|&views| self.cell(COVERAGE, views));
        let enough = cells.find(|cell| cell.lead_over(random).sign() != Ordering::Less)?;
        Some(format!(
            "Coverage with {} kept {} {} random ones ({}), but it looks at {:.0} to choose them.",
            views_label(enough.arm.views),
            relation(enough.lead_over(random).sign()),
            random.arm.views,
            signed(enough.lead_over(random)),
            enough.captures
        ))
    }
}
